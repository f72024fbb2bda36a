"""What the readers of formats with markup share: raised text, formulas, tables, zip files."""
