import gzip
import mailbox
from email.message import EmailMessage

import pytest

from polysumm.errors import PolysummError
from polysumm.readers import read_documents

OWN = "Die Brücke ist offen."
OLD = "Is the bridge open?"


def message(text, subject="Re: Brücke", **content):
    written = EmailMessage()
    written["From"], written["To"], written["Subject"] = "Ann <ann@example.org>", "ben@example.org", subject
    written.set_content(text, **content)
    return written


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
    ],
    ids=range(12),
)
def test_quotations_and_signatures_are_left_out(document, body):
    assert document("a.eml", bytes(message(body))).text == OWN


@pytest.mark.parametrize(
    "body",
    [
        "Hello Ben,\n\nWe need:\n- steel\n- stone\n\nThanks,\nthat is all.",
        "My trip:\n\nFrom: Leeds\nTo: York\nDate: 4 May 2027\n\nPlease book it.",
        "The plan is below.\n\n-----------------\n\nWarning: the offer is confidential.",
        "The load was\n>5 tonnes all day.",
        "These came:\nAnn Lee,\nBen Roe,\nCy Low",
    ],
    ids=range(5),
)
def test_what_only_looks_like_them_is_kept(document, body):
    assert document("a.eml", bytes(message(body))).text == body


def test_a_postscript_is_kept(document):
    body = f"{OWN}\n\nBest,\nAnn\n\nP.S. Bring boots"
    assert document("a.eml", bytes(message(body))).text == f"{OWN}\n\nP.S. Bring boots"


@pytest.mark.parametrize("mark", ["", "> "])
def test_a_forwarded_message_is_the_text(document, mark):
    lines = ["From: Ben <ben@example.org>", "Date: 4 Jan 2027", "To: Ann", "", OLD]
    body = "See below.\n\nBegin forwarded message:\n\n" + "\n".join(mark + line for line in lines)
    assert document("a.eml", bytes(message(body, "Fwd: Bridge"))).text == f"See below.\n\n{OLD}"


def test_html_is_read_as_it_is_shown(document):
    written = message("View this in a browser.")
    markup = f"""<div style="display:none">Preview</div><div>Die Brücke ist <s>nicht</s> offen.</div>
    <div class="gmail_signature">Ann builds bridges.</div><div class="gmail_quote">
    <div>On Monday Ben wrote:<br></div><blockquote class="gmail_quote">{OLD}</blockquote></div>"""
    written.add_alternative(markup, subtype="html")
    assert document("a.eml", bytes(written)).text == OWN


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
        assert [(d.id, d.text) for d in read_documents(path)] == [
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
    page.set_content(f"<title>Dam</title><nav>Home</nav><p>{OWN}</p>")
    saved = page.context.new_cdp_session(page).send("Page.captureSnapshot")["data"]
    assert document("a.mhtml", saved).text == OWN


def test_a_sentence_that_starts_with_from_opens_no_message(document):
    body = "It held.\n\nFrom 9:00 on it is open.\nNote: bring boots."
    assert document("a.mbox", f"From ann Mon Jan  4 10:00:00 2027\nSubject: Dam\n\n{body}\n").text == body


def test_a_space_after_a_header_changes_nothing(document):
    content = bytes(message(OWN, cte="base64")).replace(b"base64", b"base64 ")
    assert document("a.eml", content).text == OWN
