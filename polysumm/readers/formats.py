"""The one table of input formats, and how a file's format is told. A new format is a module and a row."""

import re
from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from polysumm.errors import PolysummError
from polysumm.readers.source import Source


class InputFormat(NamedTuple):
    name: str
    suffixes: str = ""
    # "module:function" below here, imported on first use. It takes the `Source` and gives a `Document`.
    reader: str = ""
    # The reader also takes the `ReadOptions`, and yields each record or `Document` after its "file:line".
    holds_many: bool = False
    # A reader of one document that also takes the `ReadOptions`.
    takes_options: bool = False
    # Patterns for the first bytes, for the names in a zip file, and for the start of the text.
    signature: bytes = b""
    package: str = ""
    start: str = ""
    # What to do with a format that has no reader.
    advice: str = ""

    def load(self, origin: str) -> Callable[..., Any]:
        if not self.reader:
            raise PolysummError(f"{origin}: {self.name} is not read; {self.advice}")
        module, function = self.reader.split(":")
        return getattr(import_module(f"{__package__}.{module}"), function)


_JSON_STRING = r'"(?:[^"\\\n]|\\.)*+"'
_PROLOG = r"\s*+(?:<\?xml[^>]*+>\s*+|<!--(?s:.*?)-->\s*+)*+"
_HEADER = r"[\w-]++:.*+\n(?:[ \t].*+\n)*+"
_HAS_HEADER = rf"(?=(?:{_HEADER})*?(?i:%s))"
_MAIL = _HAS_HEADER % "from:" + _HAS_HEADER % "mime-version|message-id|received|content-type|from:.*@"
_ZIP = b"PK\x03\x04"
# Photographs that are packed as MP4 videos are.
_PHOTO_BRANDS = b"(?:hei|avif|mif1)"
_OLD_OFFICE = rb"\xd0\xcf\x11\xe0"

# fmt: off
# Where the patterns of two rows match, the one with the file's suffix counts, or else the first.
_TABLE = (
    InputFormat("text", ".txt .text", "documents.plain:read_text"),
    InputFormat("story", ".story", "documents.plain:read_story"),
    InputFormat("markdown", ".md .markdown .mdx .qmd .rmd", "documents.web.markdown:read_markdown"),
    InputFormat("rst", ".rst .rest", "documents.web.restructured:read_restructured"),
    InputFormat("html", ".html .htm .xhtml .shtml", "documents.web.page:read_page",
                start=rf"(?i){_PROLOG}<(?:!doctype html|(?:html|head|body|meta|div|h1|p)[\s>])"),
    InputFormat("mhtml", ".mht .mhtml", "documents.mail.saved_pages:read_saved_page",
                start=rf"From: <Saved by |(?!{_MAIL}){_HAS_HEADER % 'content-type: multipart/related'}"),
    InputFormat("epub", ".epub", "documents.web.epub:read_epub", package=r"(?m)^META-INF/container\.xml$"),
    InputFormat("pdf", ".pdf", "documents.pdf:from_pdf", takes_options=True, signature=rb"%PDF-"),
    InputFormat("image", ".png .jpg .jpeg .tif .tiff", "documents.images:read_image", takes_options=True,
                signature=rb"\x89PNG|\xff\xd8\xff|II\*\0|MM\0\*"),
    InputFormat("docx", ".docx .docm .dotx", "documents.office.word:read_word",
                package=r"(?m)^word/document"),
    InputFormat("pptx", ".pptx .pptm .ppsx", "documents.office.slides:read_slides",
                package=r"(?m)^ppt/presentation"),
    InputFormat("subtitles", ".srt .vtt .sbv", "documents.transcripts.subtitles:read_subtitles",
                start=r"\s*+(?:WEBVTT\b|\d++ *+(?:\".*)?\n\d++:\d\d:\d\d[,.]\d++ *+-->)"),
    InputFormat("recording",
                ".mp3 .m4a .aac .wav .ogg .oga .opus .flac .wma .mp4 .m4v .webm .mov .mkv .avi .wmv",
                "documents.recordings:read_recording", takes_options=True,
                signature=rb"(?s)ID3[\2-\4]|OggS\0|fLaC[\0\x80]|RIFF....(?:WAVE|AVI )|\x1aE\xdf\xa3"
                rb"|\xff[\xfb\xf3\xe3]|\0...ftyp(?!" + _PHOTO_BRANDS + b")"),
    InputFormat("eml", ".eml", "documents.mail.messages:read_message",
                start=rf"\s*+{_MAIL}(?:{_HEADER}){{3,}}+\n"),
    InputFormat("mbox", ".mbox .mbx", "documents.mail.mailboxes:read_mailbox", holds_many=True,
                start=rf"\s*+From .*+\n{_MAIL}"),
    InputFormat("jsonl", ".jsonl .ndjson", "records.corpora:read_json_lines", holds_many=True,
                start=r'\s*+\{[ \t]*+"(?!.*[,\[{][ \t]*\n)'),
    InputFormat("json", ".json", "records.corpora:read_json", holds_many=True,
                start=rf'\s*+(?:(?:\[\s*+)?\{{\s*+"|\[\s*+{_JSON_STRING}\s*+(?:,\s*+"|\]\s*$))'),
    InputFormat("csv", ".csv .tsv", "records.corpora:read_csv", holds_many=True),
    InputFormat("parquet", ".parquet", "records.corpora:read_parquet", holds_many=True,
                signature=rb"PAR1\x15"),
    InputFormat("an old or locked Office file", signature=_OLD_OFFICE,
                advice="save it as DOCX, PPTX or XLSX without a password"),
    InputFormat("spreadsheet", ".xlsx .xlsm .xlsb .xls .ods", "records.spreadsheets:read_spreadsheet",
                holds_many=True, signature=_OLD_OFFICE,
                package=r"(?m)^xl/workbook|opendocument\.spreadsheet"),
    InputFormat("odt", ".odt .odp .fodt .fodp", "documents.office.opendocument:read_opendocument",
                package=r"(?m)^content\.xml$", start=rf"{_PROLOG}<office:document\s"),

    # These are known only so that they are refused by name.
    InputFormat("an old Word file", ".doc", signature=_OLD_OFFICE, advice="save it as DOCX"),
    InputFormat("an old PowerPoint file", ".ppt .pps", signature=_OLD_OFFICE, advice="save it as PPTX"),
    InputFormat("an Outlook message", ".msg", signature=_OLD_OFFICE, advice="save it as EML"),
    InputFormat("an Apple Mail message", ".emlx", advice="save it as EML"),
    InputFormat("RTF", ".rtf", signature=rb"\s*+(?:\xef\xbb\xbf)?\{\\rtf", advice="save it as DOCX or text"),
    InputFormat("LaTeX", ".tex .ltx .latex", advice="give the PDF, or convert it with pandoc",
                start=r"(?:\s*+%.*+\n)*+\s*+\\(?:documentclass|documentstyle|RequirePackage|usepackage"
                r"|begin\{(?:document|abstract)|(?:input|title|chapter|(?:sub)?section)\*?\{)"),
    InputFormat("BibTeX", ".bib", advice="export the entries as CSV or JSON"),
    InputFormat("PostScript", ".ps .eps", start="%!PS", advice="convert it to PDF"),
    InputFormat("a Jupyter notebook", ".ipynb", advice="export it as Markdown"),
    InputFormat("this kind of subtitles", ".ass .ssa .ttml .dfxp .smi .lrc", start=r"\[Script Info\]",
                advice="convert them to SRT"),
    InputFormat("a calendar or an address book", ".ics .vcf", start="BEGIN:V(?:CALENDAR|CARD)",
                advice="export it as CSV"),
    InputFormat("XML", ".xml .rss .atom .svg .fb2", start=r"\s*+<\?xml\s",
                advice="convert it to HTML, JSON or text"),
    InputFormat("a Pages, Keynote or Numbers file", package=r"(?m)\.iwa$",
                advice="export it as DOCX, PPTX or XLSX"),
    InputFormat("XPS", package=r"(?m)\.fdseq$", advice="convert it to PDF"),
    InputFormat("a Kindle book", signature=rb"(?s).{60}BOOKMOBI", advice="convert it to EPUB"),
    InputFormat("this kind of image", advice="save it as PNG, JPEG or PDF",
                signature=rb"(?s)GIF8[79]a|RIFF....WEBP|BM....\0\0\0\0|AT&TFORM|\0...ftyp" + _PHOTO_BRANDS),
    InputFormat("a database", signature=rb"SQLite format 3\0", advice="export the table as CSV"),
    InputFormat("a pickle", ".pkl .pickle", signature=rb"\x80[\2-\5]", advice="save it as JSON Lines"),
    InputFormat("an archive", package="^", advice="unpack it and give the folder",
                signature=rb"(?s)7z\xbc\xaf|Rar!\x1a|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|.{257}ustar[\0 ]"),
)
# fmt: on
FORMATS = {format.name: format for format in _TABLE if format.reader}
_BY_SUFFIX = {suffix: format for format in _TABLE for suffix in format.suffixes.split()}
FORMAT_BY_SUFFIX = {suffix: format.name for suffix, format in _BY_SUFFIX.items() if format.reader}


def format_of(source: Source) -> InputFormat:
    """By the first bytes, then by the suffix, then by how the text starts. `source` can still be read."""
    named = _BY_SUFFIX.get(source.suffix, FORMATS["text"])
    if signed := _by_bytes(source):
        return named if named in signed else signed[0]
    # ".txt" is put on anything, a ".jsonl" is often one array, and a ".doc" is often RTF or HTML.
    is_binary = bool(named.signature or named.package)
    if is_binary or named.name in ("text", "jsonl", "XML"):
        for start, format in _starts():
            if start.match(source.opening):
                return format
    if source.suffix == ".xls":  # many programs export a table of text under this name
        return FORMATS["csv"]
    return FORMATS["text"] if is_binary and not named.reader else named


@cache
def _starts() -> list[tuple[re.Pattern[str], InputFormat]]:
    return [(re.compile(format.start), format) for format in _TABLE if format.start]


@cache
def _signatures() -> list[tuple[re.Pattern[bytes], InputFormat]]:
    return [(re.compile(format.signature), format) for format in _TABLE if format.signature]


def _by_bytes(source: Source) -> list[InputFormat]:
    if not source.head.startswith(_ZIP):
        return [format for signature, format in _signatures() if signature.match(source.head)]
    if source.archive is None:  # it is cut short, and its reader will say so
        named = _BY_SUFFIX.get(source.suffix)
        return [named if named and named.package else _TABLE[-1]]
    # OpenDocument files open with their type, unpacked.
    contents = "\n".join([source.head[:200].decode("latin-1"), *source.archive.namelist()])
    return [format for format in _TABLE if format.package and re.search(format.package, contents)]
