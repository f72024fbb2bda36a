"""Kinds of training example. Each is made from a record, with the other records of its set to draw on."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from random import Random

from polysumm.text.sentences import split_sentences
from polysumm.text.words import words


def plain(record: dict, others: list[dict], rng: Random) -> dict:
    """With any one of its references, and as often without its title as with it."""
    summary = rng.choice([record["summary"], *record.get("references", [])])
    title = record.get("title") if rng.random() < 0.5 else None
    return record | {"summary": summary, "title": title, "references": None}


def first_highlight(record: dict, others: list[dict], rng: Random) -> dict:
    return record | {"summary": record["summary"].split("\n")[0]}


def title_as_summary(record: dict, others: list[dict], rng: Random) -> dict:
    return record | {"summary": record["title"], "title": None}


def self_summed(record: dict, others: list[dict], rng: Random) -> dict:
    """The reference on top, as an abstract or a lead."""
    lead, title = sentences_in(record, "summary"), record.get("title") or ""
    made = plain(record, others, rng) | {"text": f"{record['summary']}\n{record['text']}"}
    if len(lead) <= 2 and len(words(title)) > 5:
        if rng.random() < 0.1:  # a text that begins with its own title
            made["text"] = f"{title}\n{made['text']}"
        return made | {"summary": title, "title": None}
    if rng.random() < 0.45:  # a short lead, which leaves the rest of the summary to the body
        return made | {"text": f"{' '.join(lead[: rng.randint(1, 3)])}\n{record['text']}"}
    return made | {"summary": gist(record, rng)}


def gist(record: dict, rng: Random) -> str:
    """A few of the reference's sentences: mostly its opening, and what is most like the title."""
    lead, title = sentences_in(record, "summary"), record.get("title") or ""
    merit = [overlap(each, title) + rng.random() / 8 + 0.25 / (1 + place) for place, each in enumerate(lead)]
    best = sorted(range(len(lead)), key=merit.__getitem__, reverse=True)[: rng.randint(2, 8)]
    return "\n".join(lead[index] for index in sorted(best))


def scene_set(record: dict, others: list[dict], rng: Random) -> dict:
    """Opens with a detail or two that the reference leaves out, and only then comes to the point."""
    sentences, text, summary = sentences_in(record), record["text"], record["summary"]
    if "title" in record:  # its reference is the lead that was taken off
        text = f"{summary}\n{text}"
    elif "\n" not in summary:  # a headline; a longer summary has the lead too
        summary = "\n".join([summary, *sentences[:2]])
    later = [each for each in sentences[2:] if len(each) > 40 and each[0].isalpha() and each.endswith(".")]
    details = sorted(later, key=lambda sentence: overlap(sentence, summary))[: len(later) // 2]
    opening = rng.sample(details, min(len(details), rng.randint(1, 2)))
    for sentence in opening:
        text = text.replace(sentence, "", 1)
    return plain(record, others, rng) | {"text": f"{' '.join(opening)}\n{text}".strip(), "summary": summary}


def among_others(record: dict, others: list[dict], rng: Random) -> dict:
    """One text of several. The query is its title, or a few words that it shares with its summary."""
    texts = [other["text"] for other in rng.sample(others, rng.randint(2, 6))]
    own = set(words(record["summary"])) & set(words(record["text"])) - set(words(" ".join(texts)))
    keywords = sorted(own) or words(record["summary"])
    query = " ".join(rng.sample(keywords, min(len(keywords), rng.randint(1, 4))))
    if record.get("title") and rng.random() < 0.6:
        query = record["title"]
    texts.insert(rng.randint(0, len(texts)), record["text"])
    made = record | {"query": query, "title": None}
    return made | ({"text": None, "documents": texts} if rng.random() < 0.3 else {"text": "\n".join(texts)})


def about_a_detail(record: dict, others: list[dict], rng: Random) -> dict:
    """The lead on top, and a query with a word that only a few sentences have. Those are the summary."""
    made = plain(record, others, rng) | {"text": f"{record['summary']}\n{record['text']}"}
    having = defaultdict(list)
    for sentence in sentences_in(made):
        for word in dict.fromkeys(words(sentence)):
            having[word].append(sentence)
    subjects = [word for word, own in having.items() if len(word) > 5 and 3 <= len(own) <= 12]
    if not subjects:
        return plain(record, others, rng)
    subject = rng.choice(subjects)
    title = record.get("title", "") if rng.random() < 0.7 else ""
    answer = rng.sample(having[subject], min(len(having[subject]), 4))
    return made | {"query": f"{title} {subject}", "summary": "\n".join(answer)}


def event_groups(records: list[dict], count: int, rng: Random) -> Iterator[dict]:
    """Articles whose titles and abstracts share several rare words. The abstracts are the summary."""
    keys = [set(words(f"{record['title']} {record['summary']}")) for record in records]
    having = defaultdict(list)
    for number, own in enumerate(keys):
        for word in own:
            having[word].append(number)
    used: set[int] = set()
    for number, own in enumerate(keys):
        if not count:
            return
        rare = [word for word in sorted(own) if len(having[word]) <= 60]
        shared = Counter(other for word in rare for other in having[word] if other not in used)
        group = [other for other, common in shared.most_common(rng.randint(2, 6)) if common >= 5]
        if number not in used and len(group) > 1:
            used.update(group)
            count -= 1
            yield {
                "id": f"{records[number]['id']} group",
                "language": records[number]["language"],
                "documents": [records[other]["text"] for other in group],
                "summary": "\n".join(records[other]["summary"] for other in group),
            }


def sentences_in(record: dict, field: str = "text") -> list[str]:
    return [sentence.text for sentence in split_sentences(record[field], record["language"])]


def overlap(sentence: str, other: str) -> float:
    """The share of their longer words that the two have in common."""
    first, second = ({word for word in words(text) if len(word.encode()) > 2} for text in (sentence, other))
    return len(first & second) / max(len(first | second), 1)
