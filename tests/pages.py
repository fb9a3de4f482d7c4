"""A workspace with one of each kind of verdict, for the tests of the reports."""

from kit import edited, interlab, solution

HOSTILE = "</pre><script>document.title = 'ran'</script><img src=x>{{body}}&amp;"


def fill_workspace(folder):
    """A pass that prints, a wrong curve, a wrong picture, and a file that does not compile."""
    assert interlab("init", folder).returncode == 0
    launch = "    int threads = "
    printing = f'    static int calls;\n    if (!calls++) printf("{HOSTILE}\\n");\n{launch}'
    answers = {
        "1-nearest/nearest_1d.cu": "#include <stdio.h>\n"
        + edited(solution("nearest_1d"), launch, printing),
        "1-nearest/nearest_2d.cu": f"// Not done.\n#error {HOSTILE}\n",
        "2-linear/linear_1d.cu": edited(solution("linear_1d"), "(int)floorf(x)", "(int)x"),
        "2-linear/bilinear.cu": edited(
            solution("bilinear"), "(src, x, y)", "(src, x - 0.5f, y - 0.5f)"
        ),
    }
    for name, source in answers.items():
        (folder / name).write_text(source)
    return folder
