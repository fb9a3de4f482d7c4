# Turns the benchmark's ladders.csv into a Markdown table for each ladder, for `splice`.
#
#     awk -v folder=FOLDER -f ladder_tables.awk chapters/*/manifest.ini ladders.csv

BEGIN { FS = "," }

FILENAME ~ /\.ini$/ {
    if (/^\[/)
        exercise = substr($0, 2, index($0, "]") - 2)
    if (split($0, setting, / *= */) == 2 && setting[1] == "speed_full")
        speed_full[exercise] = setting[2] + 0
    next
}

FNR == 1 {
    for (i = 1; i <= NF; i++)
        column[$i] = i
    next
}

{
    ladder = $column["ladder"]
    rung = $column["rung"]
    copies = $column["graded_copies"]
    table = folder "/table-ladder-" ladder ".md"
    is_exercise = ladder in speed_full
    if (rung == 1) {
        print "| Rung | Idea | Copies | Gain |" (is_exercise ? " Full points |" : "") > table
        print "|--:|---|--:|--:|" (is_exercise ? "---|" : "") > table
    }
    gain = rung == 1 ? "" : sprintf("%.2f", previous / copies)
    printf "| %d | %s | %.2f | %s |", rung, $column["idea"], copies, gain > table
    print (!is_exercise ? "" : copies <= speed_full[ladder] ? " yes |" : " |") > table
    previous = copies
}
