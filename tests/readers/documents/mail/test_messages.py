import gzip
import html
import mailbox
from email.message import EmailMessage

import pytest

from polysumm.errors import PolysummError
from polysumm.readers import read_documents
from polysumm.text.document import ADDED_KINDS
from polysumm.text.languages import language_of

OWN = "Die Brücke ist offen."
OLD = "Is the bridge open?"


def message(text, subject="Re: Brücke", **content):
    written = EmailMessage()
    written["From"], written["To"], written["Subject"] = "Ann <ann@example.org>", "ben@example.org", subject
    written.set_content(text, **content)
    return written


def own_text(document):
    own = [block for block in document.blocks if block.kind not in ADDED_KINDS]
    return "\n\n".join(document.text[block.start : block.end] for block in own)


@pytest.mark.parametrize("name", ["a.eml", "a"])
@pytest.mark.parametrize(
    ("charset", "cte"), [("utf-8", "base64"), ("latin-1", "quoted-printable"), ("utf-8", "8bit")]
)
def test_the_body_without_attachments(document, name, charset, cte):
    written = message(OWN, charset=charset, cte=cte)
    written.add_attachment("A list.", filename="a.txt")
    found = document(name, bytes(written))
    assert (found.title, found.text) == ("Re: Brücke", OWN)


@pytest.mark.parametrize(
    "body",
    [
        f"{OWN}\n\nOn Mon, 4 Jan 2027 at 10:00, Ben <\nben@example.org> wrote:\n\n> {OLD}\n>\n> > Older.",
        f"Ben schrieb:\n> {OLD}\n\n{OWN}",
        f"{OWN}\n\n2027年1月4日(月) 10:00 Ben <ben@example.org>:\n> {OLD}",
        f"{OWN}\n\nOn 4 Jan 2027, at 10:00, Ben wrote:\n{OLD}",
        f"{OWN}\n\n-----Original Message-----\nFrom: Ben\nSent: Monday\n\n{OLD}",
        f"{OWN}\n\nVon: Ben\nGesendet: Montag, 4. Januar 2027 10:00\nAn: Ann\nBetreff: Brücke\n\n{OLD}",
        f"{OWN}\n-- \nAnn Lee, who builds the best bridges in town.",
        f"{OWN}\n\nMit freundlichen Grüßen\n\nAnn Lee\nHarbour Board Ltd.\nTel. 0123 456",
        f"{OWN}\n\nYstävällisin terveisin,\nAnn Lee",
        f"{OWN}\n\nSent from my iPhone",
        f"{OWN}\n\nThis message is confidential. If you are not\nthe intended recipient, delete it.",
        f"{OWN}\n\n________\nAnn Lee\nHead of Works\nTel. 0123 456",
        f"CAUTION: This email came from outside the company.\n\n{OWN}",
        f"{OWN}\n\nOn Mon, Mar 3, 2025 at 10:00 AM Ben <ben@example.org>\nwrote:\n\n{OLD}",
    ],
    ids=range(14),
)
def test_quotations_and_signatures_have_their_kinds(document, body):
    found = document("a.eml", bytes(message(body)))
    assert own_text(found) == OWN
    assert found.text.split() == [word for word in body.split() if word != ">"]


@pytest.mark.parametrize(
    "body",
    [
        "Hello Ben,\n\nWe need:\n- steel\n- stone\n\nThanks,\nthat is all.",
        "My trip:\n\nFrom: Leeds\nTo: York\nDate: 4 May 2027\n\nPlease book it.",
        "The plan is below.\n\n-----------------\n\nWarning: the offer is confidential.",
        "The load was\n>5 tonnes all day.",
        "These came:\nAnn Lee,\nBen Roe,\nCy Low",
        "The grant is ours.\n\nKeep the name of the recipient confidential.",
        "Notes:\n\n--\n\nThe launch is moved to June.",
        "It changed.\n\nFrom: Leeds\nTo: York\nDate: 4 May\nContact: desk@example.org\n\nCome at six.",
        "These need a permit.\n> 5 tonnes\n> 4 metres",
        "Hello,\n\nThis message goes to every recipient of the grant.",
    ],
    ids=range(10),
)
def test_what_only_looks_like_them_is_the_writers(document, body):
    assert own_text(document("a.eml", bytes(message(body)))).split() == body.split()


def test_a_postscript_is_kept(document):
    body = f"{OWN}\n\nBest,\nAnn\n\nP.S. Bring boots"
    assert own_text(document("a.eml", bytes(message(body)))) == f"{OWN}\n\nP.S. Bring boots"


FIELDS = ["From: Ben <ben@example.org>", "Date: 4 Jan 2027", "To: Ann"]
FORWARDS = {
    "Outlook": "\n".join([*FIELDS, "", OLD]),
    "Outlook in Italian": f"Da: Ben <ben@example.org>\nInviato: 3 marzo 2025 10:00\nA: Ann\n\n{OLD}",
    "Thunderbird": "\n".join(["-------- Forwarded Message --------", "Subject: Dam", *FIELDS[::-1], "", OLD]),
    "Apple Mail": "\n> ".join(["> Begin forwarded message:", "", *FIELDS, "", OLD]),
}


@pytest.mark.parametrize("subject", ["Fwd: Re: Bridge", "EXTERNAL: FW: Bridge", "I: Ponte", "Please read"])
@pytest.mark.parametrize("program", FORWARDS)
def test_a_forwarded_message_is_the_text(document, program, subject):
    written = message(f"See below.\n\n{FORWARDS[program]}", subject)
    assert own_text(document("a.eml", bytes(written))) == f"See below.\n\n{OLD}"


@pytest.mark.parametrize("subject", ["Please read", "Re: Bridge"])
def test_a_message_that_is_forwarded_in_html(document, subject):
    lines = ["Begin forwarded message:", *map(html.escape, FIELDS), OLD]
    markup = f"See below.<blockquote type=cite>{''.join(f'<div>{line}</div>' for line in lines)}</blockquote>"
    written = message(markup, subject, subtype="html")
    written["In-Reply-To"] = "<1@example.org>"
    assert own_text(document("a.eml", bytes(written))) == f"See below.\n\n{OLD}"


@pytest.mark.parametrize(
    ("body", "subtype", "subject"),
    [
        (f"The lease says:\n> {OWN}", "plain", "Roof"),
        (f"The lease says:\n> {OWN}", "plain", "Re: Roof"),
        (f"The lease says:<blockquote class=gmail_quote>{OWN}</blockquote>", "html", "Re: Roof"),
    ],
)
def test_the_writers_own_quotation(document, body, subtype, subject):
    written = message(body, subject, subtype=subtype)
    assert own_text(document("a.eml", bytes(written))).split() == f"The lease says: {OWN}".split()


def test_the_language_is_that_of_the_writers_own_words(document):
    body = f"{OWN} Wir fahren morgen früh hinüber.\n\n" + f"> {OLD} We would like to cross it.\n" * 9
    assert language_of(document("a.eml", bytes(message(body)))) == "de"


def test_the_sender_and_the_date(document):
    found = document(
        "a.eml", "From: =?utf-8?q?L=C3=A9e=2C_Ann?= <a@example.org>\nDate: 4 Jan 2027 10:00 +0100\n\nA."
    )
    assert (found.author, found.date.isoformat()) == ("Lée, Ann", "2027-01-04T10:00:00+01:00")
    found = document("a.eml", "From: a@example.org\nDate: soon\n\nA.")
    assert (found.author, found.date) == ("a@example.org", None)


def test_characters_beyond_the_declared_charset(document):
    subject = b"Subject: =?gb2312?B?zfWGtLXElf7XaLjE1NrW3M7l?=\n"
    found = document(
        "a.eml", subject + b"Content-Type: text/plain; charset=ISO-2022-JP\n\n\x1b$B-!$NA%\x1b(B"
    )
    assert (found.title, found.text) == ("王喆的會議改在周五", "①の船")


def test_a_deleted_message_is_not_read(document):
    box = "".join(f"From - Mon May  4 10:00:00 2026\nX-Mozilla-Status: {status}\n\n{text}\n\n"
                  for status, text in [("0009", OLD), ("0001", OWN)])  # fmt: skip
    assert document("a.mbox", box).text == f"{OWN}"


def test_html_is_read_as_it_is_shown(document):
    written = message("View this in a browser.")
    markup = f"""<div style="display:none">Preview</div><div>Die Brücke ist <s>nicht</s> offen.</div>
    <div class="gmail_signature">Ann builds bridges.</div><div class="gmail_quote">
    <div>On Monday Ben wrote:<br></div><blockquote class="gmail_quote">{OLD}</blockquote></div>"""
    written.add_alternative(markup, subtype="html")
    assert own_text(document("a.eml", bytes(written))) == OWN


def test_headers_that_break_the_rules(document):
    found = document("a.eml", f"Subject: Brücke\n offen\nContent-Type: text/plain; name*\n\n{OWN}")
    assert (found.title, found.text) == ("Brücke offen", OWN)


def test_flowed_lines(document):
    written = message("It was \nAnn \nLee.", params={"format": "flowed"})
    assert document("a.eml", bytes(written)).text == "It was Ann Lee."


def test_a_mailbox_has_a_document_for_each_message(tmp_path, save):
    box = mailbox.mbox(tmp_path / "a.mbox")
    for body in OWN, "It held.\n\nFrom then on, it was safe.", f"> {OLD}":
        box.add(message(body))
    box.close()
    for path in tmp_path / "a.mbox", save("inbox", gzip.compress((tmp_path / "a.mbox").read_bytes())):
        assert [(d.id, own_text(d)) for d in read_documents(path)] == [
            ("1", OWN), ("2", "It held.\n\nFrom then on, it was safe."), ("3", "Re: Brücke"),
        ]  # fmt: skip


def test_a_mailbox_as_apple_mail_exports_it(tmp_path, save, caplog):
    save("Inbox.mbox/mbox", b"From ann@example.org Mon Jan  4 10:00:00 2027\n" + bytes(message(OWN)))
    save("Inbox.mbox/table_of_contents", b"\0\1")
    assert [document.text for document in read_documents(tmp_path / "Inbox.mbox")] == [OWN]
    assert not caplog.messages


def test_an_encrypted_message(document):
    with pytest.raises(PolysummError, match="is encrypted"):
        document("a.eml", bytes(message(b"?", maintype="application", subtype="pkcs7-mime")))


def test_a_page_that_a_browser_saved_whole(browser, document):
    page = browser.new_page()
    page.set_content(f"<style>.old {{display: none}}</style><nav>Home</nav><p>{OWN}<p class=old>{OLD}")
    saved = page.context.new_cdp_session(page).send("Page.captureSnapshot")["data"]
    assert document("a.mhtml", saved).text == OWN


def test_a_sentence_that_starts_with_from_opens_no_message(document):
    body = "It held.\n\nFrom 9:00 on it is open.\nNote: bring boots."
    assert document("a.mbox", f"From ann Mon Jan  4 10:00:00 2027\nSubject: Dam\n\n{body}\n").text == body


def test_a_space_after_a_header_changes_nothing(document):
    content = bytes(message(OWN, cte="base64")).replace(b"base64", b"base64 ")
    assert document("a.eml", content).text == OWN
