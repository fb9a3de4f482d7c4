"""Gradebooks, rosters, adjustments and late penalties, on classes that are graded once."""

import shutil

import pytest
from classes import (
    ANSWER,
    RIGHT,
    course_file,
    grade_rows,
    grades,
    report,
    result,
    run_class,
    totals,
    write_tree,
)

DEADLINE = "deadline = 2027-01-29 23:59 -05:00\nlate_penalty = 25%\nlate_cap = 60%\n"
CLASSES = {
    "canvas": {
        f"doejane_11_900_{ANSWER}": RIGHT,
        f"müllerzoë_LATE_12_901_{ANSWER}": RIGHT,
        "stranger_99_902_notes.txt": "",
    },
    "moodle": {f"Zoë Müller_7_assignsubmission_file/{ANSWER}": RIGHT},
    "plain": {f"jdoe/{ANSWER}": RIGHT, f"Zoe Muller/{ANSWER}": RIGHT},
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    """Gives a function that grades one of CLASSES, the first time that it is asked for."""
    base = tmp_path_factory.mktemp("classes")

    def folder(kind):
        if not (base / kind).exists():
            submissions = write_tree(base / kind / "in", CLASSES[kind])
            run_class(submissions, base / kind / "out", "--course", course_file(base, DEADLINE))
        return base / kind

    return folder


@pytest.fixture
def rerun(graded, tmp_path):
    """Runs a class again, in a copy at tmp_path/out, with a file for each keyword's option."""

    def run(kind, *options, status=0, **files):
        if not (tmp_path / "out").exists():
            shutil.copytree(graded(kind) / "out", tmp_path / "out")
        write_tree(tmp_path, {f"{option}.csv": contents for option, contents in files.items()})
        named = [word for option in files for word in (f"--{option}", tmp_path / f"{option}.csv")]
        done = run_class(graded(kind) / "in", tmp_path / "out", *named, *options, status=status)
        assert status or ", 0 to grade" in done.stdout or "--student" in options
        return done

    return run


def canvas_export(jane="", zoe="", separator=",", end="\n"):
    rows = [
        ["Student", "ID", "SIS User ID", "Section", "Quiz (76)", "Lab 1 (77)", "Current Score"],
        ["", "", "", "", "Manual Posting", "", ""],
        ["    Points Possible", "", "", "", "5.00", "20.00", "(read only)"],
        ['"Doe, Jane"', "11", "007", '"A ""early""\ngroup"', "4.50", jane, "=1+1"],
        ['"Müller, Zoë"', "12", "", " B ", "", zoe, ""],
        ['"Doe, Jane"', "13", "", "B", "EX", "3", ""],
    ]
    return end.join(separator.join(row) for row in rows)


@pytest.mark.parametrize(
    ("separator", "end", "encoding"),
    [
        (",", "\n", "utf-8"),
        (";", "\r\n", "utf-8-sig"),
        ("\t", "\r\n", "utf-16"),
        (",", "\r", "cp1252"),
    ],
)
def test_canvas_keeps_every_other_byte(rerun, tmp_path, separator, end, encoding):
    before = canvas_export("1", "", separator, end).encode(encoding)
    run = rerun("canvas", "--column", "Lab 1", gradebook=before)
    after = canvas_export("10", "7.5", separator, end).encode(encoding)
    assert (tmp_path / "out/gradebook.csv").read_bytes() == after
    assert (tmp_path / "gradebook.csv").read_bytes() == before
    assert "match no single row of the gradebook: stranger (99)" in run.stdout
    assert "match no submission, left as they were: Doe, Jane (13)" in run.stdout
    assert "out of 20, and the totals are out of 10" in run.stdout


def test_scaling_and_an_excused_student(rerun, tmp_path):
    rerun("canvas", "--column", "77", "--scale", gradebook=canvas_export("EX"))
    assert (tmp_path / "out/gradebook.csv").read_text() == canvas_export("EX", "15")


def test_canvas_column_is_never_guessed_over_existing_grades(rerun):
    run = rerun("canvas", gradebook=canvas_export(), status=2)
    assert "--column: Quiz (76); Lab 1 (77)" in run.stderr


def test_canvas_without_an_assignment_gains_a_column(rerun, tmp_path):
    rerun("canvas", gradebook="Student,ID,Section\nJane,11.0,A\nAl,5,A\n")
    filled = (tmp_path / "out/gradebook.csv").read_text()
    assert filled == "Student,ID,Section,Interlab\nJane,11.0,A,10\nAl,5,A,\n"


def test_moodle_worksheet_tells_who_was_late(rerun, tmp_path):
    sheet = (
        '\ufeffIdentifier,"Full name","Email address",Status,Grade,"Maximum Grade"\n'
        '"Participant 7","Zoë Müller",z@x,"Submitted for grading - 1 day 2 hours late",{},10.00\n'
        '"Participant 8","Zoë Müller",y@x.edu,"No submission",,10.00\n'
    )
    rerun("moodle", gradebook=sheet.format(""))
    assert (tmp_path / "out/gradebook.csv").read_text() == sheet.format("5")


def test_moodle_in_another_language(rerun, tmp_path):
    sheet = (
        'ID,"Vollständiger Name",E-Mail-Adresse,Status,Bewertung,Bestwertung,"Zuletzt geändert"\n'
        'Teilnehmer/in7,"Zoë Müller",z@x.edu,Abgegeben,{},"10,00",-\n'
    )
    adjustments = "student;points\nZoë Müller;-0,5\n"
    rerun("moodle", gradebook=sheet.format(""), adjustments=adjustments)
    assert (tmp_path / "out/gradebook.csv").read_text() == sheet.format('"9,5"')


def test_plain_folders_match_a_gradebook_by_login_or_name(rerun, tmp_path):
    sheet = (
        'Student,ID,SIS Login ID,Section,Lab (1)\n"Doe, J",1,JDoe,A,{0}\n"Müller, Zoë",2,zm,A,{0}\n'
    )
    rerun("plain", gradebook=sheet.format(""))
    assert (tmp_path / "out/gradebook.csv").read_text() == sheet.format("10")


def test_roster_lists_the_missing_and_times_the_rest(rerun, tmp_path):
    roster = (
        "Spring term\n\nFirst name;Last name;E-mail;Submitted\n"
        "Jane;Doe;jdoe@x.edu;2027-01-29 23:59:59\n"
        "Zoë;Müller;zm@x.edu;2027-02-09T00:00Z\n"
        "Al;Gone;al@x.edu;\n"
    )
    run = rerun("plain", roster=roster)
    assert [(r["student"], r["status"], r["total"]) for r in grade_rows(tmp_path / "out")] == [
        ("Zoe Muller", "graded", "4"),
        ("jdoe", "graded", "10"),
        ("Al Gone", "missing", "0"),
    ]
    assert "Handed in nothing: Al Gone." in run.stdout
    assert "Al Gone" in (tmp_path / "out/index.html").read_text()


def test_roster_may_be_a_bare_list(rerun):
    run = rerun("canvas", roster="Jane Doe\nMüller, Zoë\nAl Gone\n")
    assert "Handed in nothing: Al Gone." in run.stdout
    assert "stranger_99: Matches no single member of the roster." in run.stdout


def test_two_members_of_one_name_are_not_guessed_between(rerun, tmp_path):
    rerun("plain", roster="name,id\nZoë Müller,1\nZoë Müller,2\n")
    assert grades(tmp_path / "out")["Zoe Muller"]["id"] == ""


def test_adjustments_survive_a_regrade_and_can_be_taken_back(rerun, tmp_path):
    out = tmp_path / "out"
    adjustments = (
        "Student,Exercise,Points,Extension,Reason,Score\n"
        '11,nearest_1d,-1.5,,"Copied, <b>in part</b>"\n'
        "Zoë Müller,,,2 days,Ill\n"
        "stranger,nearest_1d,,,Handed in on paper,6\n"
        "doejnae,,1,,A slip\n"
    )
    run = rerun("canvas", adjustments=adjustments)
    expected = {"doejane": "8.5", "müllerzoë": "10", "stranger": "6"}
    assert totals(out) == expected
    assert "adjustments.csv:5 was not applied" in run.stdout

    rerun("canvas", "--student", "doejane")
    assert totals(out) == expected
    assert result(out, "doejane_11")["marks"]["total"] == 8.5
    assert report(out, "doejane_11").count("Copied, &lt;b&gt;in part") == 1

    rerun("canvas", "--adjustments", "")
    assert totals(out) == {"doejane": "10", "müllerzoë": "7.5", "stranger": "0"}
    assert "Copied" not in report(out, "doejane_11")


@pytest.mark.parametrize(
    ("extension", "total"),
    [("", "5"), ("1", "7.5"), ("36h", "10"), ("2027-01-30", "7.5"), ("2027-01-31 09:00", "10")],
)
def test_an_extension_moves_the_deadline(rerun, tmp_path, extension, total):
    roster = "login,submitted\njdoe,2027-01-31 08:00\n"
    rerun("plain", roster=roster, adjustments=f"student,points,extension\njdoe,0,{extension}\n")
    assert totals(tmp_path / "out")["jdoe"] == total


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("student,points\njdoe,two\n", ":2: points is 'two'"),
        ("student,points\n\njdoe,2,5\n", ":3: this row has more cells"),
        ("student,pionts,extension\njdoe,2,\n", "Did you mean 'points'?"),
        ("student,exercise,points\njdoe,nearest1d,2\n", "Did you mean 'nearest_1d'?"),
        ("student,extension\njdoe,01/02/2027\n", ":2: extension is '01/02/2027'"),
        ('student,points,reason\njdoe,1,"open\nZoe Muller,2,x\n', ":2: a quotation mark"),
        ("jdoe,,2,,no header\n", "the header must be like"),
    ],
)
def test_a_bad_adjustment_names_its_line(rerun, text, message):
    assert message in rerun("plain", adjustments=text, status=2).stderr


def test_an_adjustment_may_use_the_gradebooks_address(rerun, tmp_path):
    book = "Student,ID,SIS Login ID,Section,Quiz (1),Lab (2)\nJane Doe,11,jd@example.edu,A,3,EX\n"
    run = rerun("canvas", gradebook=book, adjustments="student,points\njd@example.edu,-2\n")
    assert totals(tmp_path / "out")["doejane"] == "8"
    assert "under 'Lab (2)'" in run.stdout  # an excusal is no grade
