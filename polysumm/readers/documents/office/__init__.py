"""The files of Word, PowerPoint, Excel and LibreOffice."""
