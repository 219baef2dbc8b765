import json
import zipfile
from email.message import EmailMessage

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import scenario
from engine.errors import InputError
from engine.game import Turn
from engine.merging import additions
from profiles.formats import chats

TALK = [
    ("Ana", "Would you take 8,000?"),
    ("Bo Car", "No.\nIt has a café-brown roof, 9,200 is fair"),
    ("Ana", "OK, 8,600"),
]
EXPECTED = [(int(name != "Ana"), text) for name, text in TALK]
STAMPS = [
    "2/14/23, 10:3{n}\u202fPM - {name}: ",
    "14.02.23, 22:3{n} - {name}: ",
    "14/2/2023 10:3{n}\u00a0p.\u00a0m. - {name}: ",
    "[2023/02/14 22:3{n}:00] {name}: ",
    "\u200e[14/02/2023, 10:3{n}:00\u202fPM] {name}: ",
    "[22:3{n}, 14/02/2023] {name}: ",
]


def whatsapp(stamp=STAMPS[1], talk=TALK):
    return "".join(
        stamp.format(n=n, name=name) + text + "\n" for n, (name, text) in enumerate(talk)
    )


@pytest.fixture
def imported(parley, tmp_path):
    """Imports a file and returns the report, with every stored session."""

    def run(name, content, *options, code=0, me="ana"):
        path = tmp_path / name
        if content is not None:
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        result = parley("import", path, "--scenario", "used-car", "--me", me, *options)
        assert result.exit_code == code, result.output
        return result.output, [
            json.loads(line) for line in parley("export", "--private").stdout.splitlines()
        ]

    return run


def said(game):
    return [(turn["by"], turn.get("text")) for turn in game["turns"]]


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)


@pytest.mark.parametrize("stamp", STAMPS)
def test_whatsapp_in_every_spelling(imported, stamp):
    system = (
        stamp.format(n=0, name="").removesuffix(": ")
        + "Messages and calls are end-to-end encrypted.\n"
    )
    media = stamp.format(n=9, name="Bo Car") + "<Media omitted>\n"
    report, (game,) = imported("chat.txt", system + whatsapp(stamp) + media)
    assert said(game) == EXPECTED
    assert game["turns"][2]["at"] == "2023-02-14T22:32:00"
    assert "system lines (1), media (1)" in report
    assert game["sides"] == [
        {"role": "buyer", "prefs": {"price": {"wants": "low"}}},
        {"role": "seller", "agent": "Bo Car", "prefs": {"price": {"wants": "high"}}},
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_in_any_usual_encoding_and_line_end(imported, encoding):
    assert (
        said(imported("CHAT.TXT", whatsapp().replace("\n", "\r\n").encode(encoding))[1][0])
        == EXPECTED
    )


def test_a_longer_export_adds_only_what_is_new(imported, tmp_path):
    lines = whatsapp(talk=[*TALK, ("Bo Car", "ok"), ("Ana", "ok"), ("Bo Car", "ok")]).splitlines(
        True
    )
    imported("chat.txt", "".join(lines[1:4]))
    zipped(
        tmp_path / "chat.zip",
        {"_chat.txt": "".join(lines), "__MACOSX/._chat.txt": "\0", "car.jpg": "x"},
    )
    report, (game,) = imported("chat.zip", None)
    assert said(game) == [*EXPECTED, (1, "ok"), (0, "ok"), (1, "ok")]
    assert "New turns: 4" in report
    assert imported("chat.zip", None)[1] == [game]


def test_another_sellers_chat_is_another_session(imported):
    imported("one.txt", whatsapp())
    assert (
        len(imported("two.txt", whatsapp().replace("Bo Car", "Cy").replace("9,200", "9,900"))[1])
        == 2
    )


def test_dates_that_could_be_either_way_round_are_named(imported):
    report, (game,) = imported("chat.txt", whatsapp("03/04/2023, 22:3{n} - {name}: "))
    assert "either way round" in report
    assert game["turns"][0]["at"].startswith("2023-04-03")


def test_telegram(imported):
    messages = [
        {
            "type": "message",
            "from": name,
            "date": "2023-02-14T10:00:00",
            "text": [text[:5], {"type": "bold", "text": text[5:]}],
        }
        for name, text in TALK
    ]
    messages += [
        {"type": "service", "actor": "Ana", "text": ""},
        {"type": "message", "from": "Ana", "photo": "x", "text": ""},
    ]
    export = {"name": "Bo Car", "type": "personal_chat", "id": 7, "messages": messages}
    assert said(imported("result.json", json.dumps(export, indent=1))[1][0]) == EXPECTED


def test_slack(imported, tmp_path):
    users = [
        {"id": "U1", "name": "ana.k", "real_name": "Ana"},
        {"id": "U2", "name": "bo", "real_name": "Bo Car"},
    ]
    day = [
        {"user": "U1" if name == "Ana" else "U2", "ts": f"1676400{n}00.1", "text": text}
        for n, (name, text) in enumerate(TALK)
    ]
    joined = {"user": "U2", "ts": "1", "subtype": "channel_join", "text": "<@U2> has joined"}
    later = [{"user": "U2", "ts": "1676500000.1", "text": "<@U1> 8,800 &amp; done"}]
    files = {
        "users.json": users,
        "car/2023-02-15.json": later,
        "car/2023-02-14.json": [joined, *day],
    }
    zipped(tmp_path / "slack.zip", {name: json.dumps(data) for name, data in files.items()})
    assert said(imported("slack.zip", None, me="ana.k")[1][0]) == [
        *EXPECTED,
        (1, "Ana 8,800 & done"),
    ]


@pytest.mark.parametrize("subtype", ["plain", "html"])
def test_a_mail_loses_its_quote_and_signature(imported, subtype):
    bodies = {
        "plain": "I can do 9,200 €.\n\nBest regards,\nBo Car\n12 High St, 8400\n\nOn Tue, 14 Feb 2023 at 10:00, Ana <a@example.com> wrote:\n> Would you take 8,000?\n",
        "html": "<p>I can do 9,200 &euro;.</p><blockquote>Would you take 8,000?</blockquote>",
    }
    mail = EmailMessage()
    mail["From"], mail["To"], mail["Date"] = (
        "Bo Car <bo@example.com>",
        "a@example.com",
        "Wed, 15 Feb 2023 09:00:00 +0100",
    )
    mail.set_content(bodies[subtype], subtype, "iso-8859-15", cte="quoted-printable")
    assert said(imported("reply.eml", mail.as_bytes())[1][0]) == [(1, "I can do 9,200 €.")]


def test_a_transcript(imported):
    text = "Call about the car\n\n" + "".join(f"{name}: {text}\n" for name, text in TALK).replace(
        "Ana: OK", "ANA: OK"
    )
    assert said(imported("call.txt", text)[1][0]) == EXPECTED


SHEETS = [
    'date,speaker,message,offer\n2023-02-14,Ana,"Hi, again",1200.5\n2023-02-14,Bo,No,1350\n',
    "Orders\r\n\r\n Date ;SPEAKER;Message;Offer\r\n14.02.2023;Ana;Hi, again;1.200,50 €\r\n;;;\r\n14.02.2023;bo;No;1.350\r\n",
    'sep=\t\nOffer\tFrom\tText\tWhen\n$1,200.50\tAna\tHi, again\t2/14/23\n"1,350"\tBo\tNo\t14 Feb 2023\n',
    'date,speaker,message,price,\n44971,Ana,"Hi, again",1\xa0200.5,\n44971,Bo,No,1.35E+03,\nTotal,,,2550.5,\n',
]


@pytest.mark.parametrize("sheet", SHEETS)
def test_a_spreadsheet_however_it_was_saved(imported, sheet):
    (game,) = imported("orders.csv", sheet)[1]
    assert game["turns"] == [
        {
            "by": by,
            "text": text,
            "act": "offer",
            "offer": {"price": price},
            "at": "2023-02-14T00:00:00",
        }
        for by, text, price in ((0, "Hi, again", 1200.5), (1, "No", 1350))
    ]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        (
            "a.csv",
            "speaker,message,offer\nAna,Hi,1.350\n",
            "line 2: offer: '1.350' could be 1350 or 1.35",
        ),
        ("a.csv", "speaker,message,offer\nAna,Hi,5\nBo,No, sorry,9\n", "line 3: more cells"),
        ("a.csv", "date,speaker,message\nsoon,Ana,Hi\n", "'soon' is not a date"),
        ("a.txt", "Just some prose: nothing more.", "WhatsApp text or ZIP, Telegram"),
        (
            "a.csv",
            "speaker,message,offer\nAna,Hi,#DIV/0!\n",
            "line 2: offer: '#DIV/0!' is not one number",
        ),
        ("a.txt", "", "no message found"),
        ("a.txt", "Cy: hello\nBo: hi", "they are Cy, Bo"),
        ("a.txt", f"Ana: hello\nBo: {'x' * 100_001}", "message 2"),
        ("a.zip", "not an archive", "not a zip file"),
        ("a.json", '{"name": "x", "messages": [{"text": 5}]}', "damaged"),
    ],
    ids=range(10),
)
def test_a_bad_file_names_the_cause_and_stores_nothing(imported, name, content, cause):
    report, games = imported(name, content, code=2)
    assert cause in report
    assert name in report
    assert not games


def test_an_archive_that_unpacks_too_large_is_refused(imported, tmp_path):
    zipped(tmp_path / "bomb.zip", {"chat.txt": "a" * 51_000_000})
    assert "limit of 50 MB" in imported("bomb.zip", None, code=2)[0]


def test_glee_cocoa_and_casino(parley, shared):
    for name, count in (("glee", 3), ("cocoa/craigslist.json", 8), ("casino.json", None)):
        first, again = (parley("import", shared(f"samples/{name}")).stdout for _ in range(2))
        assert first.startswith(f"Imported {count or ''}")
        assert again.startswith("Imported 0")
    game = json.loads(parley("export", "glee-negotiation-2", "--private").stdout)
    assert [side["prefs"]["price"]["limit"] for side in game["sides"]] == [800000, 1500000]
    assert [turn["act"] for turn in game["turns"]] == ["offer"] * 7 + ["accept"]
    assert "2 of 2 talks" in parley("profile", game["sides"][1]["agent"]).stdout


PIECES = [
    "speaker,message,offer,date\n",
    "Ana",
    ": ",
    ",",
    ";",
    '"',
    "\n",
    "1.350",
    "14/2/23, 10:35 - ",
    "[99/99/99 1:00] ",
    "{",
    "\0",
    "٣",
    "9" * 30,
]


@given(
    st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=14).map("".join),
    st.sampled_from(["a.txt", "a.csv", "a.eml"]),
)
def test_any_text_is_a_chat_or_a_clear_error(tmp_path_factory, text, name):
    path = tmp_path_factory.getbasetemp() / name
    path.write_text(text, "utf-8")
    try:
        assert all(
            line.text or line.offer
            for line in chats.read_chat(path, scenario.load("used-car").issues).lines
        )
    except InputError as error:
        assert name in str(error)


@given(st.lists(st.sampled_from(["ok", "no", "8k?"]), min_size=1, max_size=12), st.data())
def test_any_stretch_of_a_chat_grows_into_the_whole(texts, data):
    chat = [Turn(by=n % 2, text=text, at=f"2023-02-14T10:{n:02}") for n, text in enumerate(texts)]
    start = data.draw(st.integers(0, len(chat) - 1))
    known = chat[start : data.draw(st.integers(start + 1, len(chat)))]
    for index, turn in additions(known, [], chat):
        known.insert(len(known) if index is None else index, turn)
    assert known == chat


def test_undated_talks_with_the_same_words_stay_apart(imported):
    rows = "".join(
        f"{n},Bo,Our usual price for this part,100\n{n},Ana,Here is what we can pay,{p}\n"
        for n, p in enumerate((80, 80, 85))
    )
    first, again = (
        imported("orders.csv", "order,speaker,message,offer\n" + rows)[1] for _ in range(2)
    )
    assert [game["turns"][1]["offer"]["price"] for game in first] == [80, 80, 85]
    assert again == first
