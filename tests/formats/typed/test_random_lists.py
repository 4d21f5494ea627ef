"""Random players in random layouts: each list is read rightly, or the answer names the doubt."""

# ruff: noqa: RUF001

import csv
import datetime
import io
import random

import pytest

import upfloat

# The code page, names, letters for the sexes, and headings: written apart from the product's table.
LANGUAGES = {
    "English": (
        "cp1252", "Smith O'Neil Brown Taylor Young Last", "Ann Tom Eve Sam Kim Joe", "MF",
        "Player Name|Family name|Given name|FIDE Rating|ECF Rating|FIDE ID no.|Date of Birth|Gender"
        "|School|Fed|Title|Email address|Lunch",
    ),
    "German": (
        "cp1252", "Müller Weiß Köhler Bär Groß Jäger", "Jürgen Käthe Björn Uwe Jörg Ute", "MW",
        "Teilnehmer|Familienname|Vorname|Elo-Zahl|DWZ|FIDE-Nr.|Geburtsdatum|Geschlecht|Verein|Land"
        "|Titel|Telefon|Essen",
    ),
    "French": (
        "cp1252", "Lefèvre Géant Côté Hébert Noël Bréal", "Éloïse René Zoé Hélène André Léa", "HF",
        "Joueur|Nom|Prénom|Classement FIDE|Elo national|Code FIDE|Date de naissance|Sexe|École"
        "|Fédération|Titre|Courriel|Repas",
    ),
    "Spanish": (
        "cp1252", "Muñoz Peña García Díaz López Núñez", "José María Iñigo Inés Raúl Sofía", "HM",
        "Nombre completo|Apellidos|Nombre|Elo FIDE|Elo FEDA|Código FIDE|Fecha de nacimiento|Sexo"
        "|Colegio|País|Título|Correo electrónico|Comida",
    ),
    "Dutch": (
        "cp1252", "Jansen Bakker Visser Smit Bos Vos", "Ad Daniël Eva Ruud Femke Joost", "MV",
        "Naam|Achternaam|Voornaam|FIDE-rating|KNSB-rating|FIDE-nummer|Geboortedatum|Geslacht"
        "|Vereniging|Federatie|Titel|E-mailadres|Lunch",
    ),
    "Polish": (
        "cp1250", "Wałęsa Żółw Dąbek Śliwa Król Jeż", "Łucja Paweł Michał Józef Żaneta Ola", "MK",
        "Nazwisko i imię|Nazwisko|Imię|Ranking FIDE|Ranking krajowy|ID FIDE|Data urodzenia|Płeć"
        "|Klub|Federacja|Tytuł|Telefon|Obiad",
    ),
    "Russian": (
        "cp1251", "Клёнов Дубов Ивин Липов Орлов Зайцев", "Пётр Анна Олег Вера Иван Юлия", "МЖ",
        "ФИО|Фамилия|Имя|Рейтинг ФИДЕ|Рейтинг ФШР|Код ФИДЕ|Дата рождения|Пол|Школа|Страна|Звание"
        "|Телефон|Обед",
    ),
    "Turkish": (
        "cp1254", "Yılmaz Şahin Çelik Doğan Öztürk Kılıç", "Ayşe Çağrı İpek Gökhan Barış", "EK",
        "Adı Soyadı|Soyadı|Adı|ELO|UKD|FIDE No|Doğum Tarihi|Cinsiyet|Kulüp|Ülke|Unvan"
        "|Telefon|Yemek",
    ),
}  # fmt: skip
COLUMNS = "name surname given fide national fide_id birth sex club federation title private other"
DATES = ("%Y-%m-%d", "%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y", "%Y/%m/%d", "%d %b %Y")


def random_list(chance):
    """Return a file, the right values of its players, and the headings that must be named."""
    page, surnames, givens, sexes, words = LANGUAGES[chance.choice(list(LANGUAGES))]
    headings = dict(zip(COLUMNS.split(), words.split("|"), strict=True))
    columns = chance.choice([["name"], ["surname", "given"]])
    columns += [column for column in COLUMNS.split()[3:] if chance.random() < 0.6] or ["fide"]
    chance.shuffle(columns)
    names = [(surname, given) for surname in surnames.split() for given in givens.split()]
    dates, none = chance.choice(DATES), chance.choice(["", "0", "-", "NIL", "n/a"])
    rows, right = [], []
    for number, (surname, given) in enumerate(chance.sample(names, chance.randint(2, 20))):
        born = datetime.date(1950, 1, 1) + datetime.timedelta(chance.randrange(25_000))
        values = {
            "fide": chance.choice([None, chance.randint(1400, 2700)]),
            "national": chance.choice([None, chance.randint(100, 2500)]),
            "fide_id": chance.choice(["", str(chance.randint(100_000, 499_999_999))]),
            "club": chance.choice(["Oak Hill", "Torre, Madrid", 'SK "Turm" 1920']),
            "federation": chance.choice(["GER", "NOR", "IND"]),
            "title": chance.choice(["", "", "FM", "WIM"]),
        }
        cells = {column: str(value or none) for column, value in values.items()} | {
            "name": f"{surname}, {given}",
            "surname": surname,
            "given": given,
            "birth": born.strftime(dates),
            "sex": sexes[number % 2],
            "private": chance.choice([f"p{number}@example.org", f"+44 7700 9001{number:02}"]),
            "other": chance.choice(["1", "2", "1500"]),
        }
        rows.append([cells[column] for column in columns])
        values |= {"birth": born.isoformat(), "sex": "mw"[number % 2]}
        right.append(
            {"name": cells["name"]} | {key: values[key] for key in columns if key in values}
        )
    case = chance.choice([str, str.lower, str.upper])
    header = [case(headings[column]) for column in columns]
    above = chance.choice([[], [["Open 2027"]], [["Open 2027", *[""] * (len(columns) - 1)], []]])
    writer = csv.writer(
        text := io.StringIO(),
        delimiter=chance.choice(",;\t|"),
        lineterminator=chance.choice(["\n", "\r\n"]),
        quoting=chance.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    )
    writer.writerows([*above, header, *rows, *chance.choice([[], [[""] * len(columns)]])])
    data = text.getvalue().encode(chance.choice([page, "utf-8", "utf-8-sig", "utf-16"]))
    unread = [header[at] for at, column in enumerate(columns) if column in ("private", "other")]
    return data, right, unread, page


def doubts_in(seed):
    """Check one list, and return the codes of the notes that its being right depends on."""
    data, right, unread, page = random_list(random.Random(seed))
    doubts = set()
    try:
        said = (listed := upfloat.read_entry_list(io.BytesIO(data))).notes
    except upfloat.InputError as error:
        listed, said = None, error.problems
    guessed = [note.params["encoding"] for note in said if note.code == "encoding-assumed"]
    if guessed and data.decode(guessed[0]) != data.decode(page):
        doubts.add("encoding-assumed")
        listed = upfloat.read_entry_list(io.BytesIO(data), encoding=page)
    assert listed, said
    for player, values in zip(listed.players, right, strict=True):
        assert player.rating == (values.get("fide") or values.get("national"))
        assert player.as_rated().rating == values.get("fide")
        assert [own.rating for own in player.national_ratings] == [
            *filter(None, [values.get("national")])
        ]
        for field in "name", "fide_id", "sex", "club", "federation", "title":
            assert getattr(player, field) == values.get(field, ""), field
        if player.birth != values.get("birth", ""):
            assert player.born.date == (int(values["birth"][:4]), 0, 0)
            assert "birth-ambiguous" in [note.code for note in listed.notes]
            doubts.add("birth-ambiguous")
    assert all(f'"{heading}"' in " ".join(listed.notes) for heading in unread)
    return doubts


@pytest.mark.parametrize("start", range(0, 600, 100))
def test_no_list_is_silently_misread(start):
    doubtful = [seed for seed in range(start, start + 100) if doubts_in(seed)]
    assert len(doubtful) < 10
