"""The paper's network, which fairseq trains, as CTranslate2 runs it."""
