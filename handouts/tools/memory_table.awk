# Turns card-measurements.csv, which `interlab doctor --measure` fed, into a Markdown table.

BEGIN {
    FS = ","
    print "| Measured | Cycles | Nanoseconds |\n|---|--:|--:|"
}
$3 == "copy bandwidth" { bandwidth = $4 }
$3 == "clock" { gigahertz = $4 / 1000 }
$5 == "cycles" { printf "| %s | %.0f | %.0f |\n", $3, $4, $4 / gigahertz }
END { printf "\nThe *bandwidth* of a copy, reads and writes together, is %.0f GB/s.\n", bandwidth }
