"""Pretrained summarizers of the families BART, T5, mT5, Pegasus and mBART, run by CTranslate2."""
