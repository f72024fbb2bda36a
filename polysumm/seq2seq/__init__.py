"""Sequence-to-sequence models in CTranslate2: what translators and abstractive summarizers share."""
