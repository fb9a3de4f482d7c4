# The figures that are graphs.

f = "1,3,2.5,6,5,2,2.5"
eval graph("problem", 680, 260)
set xlabel "position"; set xrange [-0.3:6.3]; set yrange [0:7]; set ytics 2
plot curve("nearest", f, -0.3, 6.3) with lines lt 5 title "nearest", \
     curve("linear", f, -0.3, 6.3) with lines lt 2 title "linear", \
     curve("spline", f, -0.3, 6.3) with lines lt 1 title "cubic spline", \
     knots(f, 7) @KNOTS title "samples"

eval graph("prefilter", 680, 310)
set xlabel "position"; set xrange [-0.3:6.3]; set yrange [0:9]; set ytics 2
plot curve("bspline", f, -0.3, 6.3) with lines lt 2 title "no prefilter", \
     curve("spline", f, -0.3, 6.3) with lines lt 1 title "prefiltered", \
     knots(f, 7) @KNOTS title "samples", \
     values("prefilter", f, 0, 1, 6) with points pt 6 ps 0.8 lc rgb blue title "coefficients"

f = "0,0.2,0.4,0.6,0.8"
eval graph("nearest", 680, 240)
set xlabel "position"; set xrange [-1:5]; set yrange [-0.1:0.9]; set ytics 0.2
plot curve("nearest", f, -1, 5) with lines lt 1 title "nearest", knots(f, 5) @KNOTS title "samples"

eval graph("linear", 680, 250)
set xlabel "position"; set xrange [0:3]; set yrange [0:45]; set xtics 1; set ytics 10
plot for [f in "10,0,0,0 0,20,0,0 0,0,40,0 0,0,0,30"] curve("linear", f, 0, 3) \
         with lines lt 2 lw 1.2 dt 2 title (f eq "10,0,0,0" ? "tents" : ""), \
     curve("linear", "10,20,40,30", 0, 3) with lines lt 1 title "their sum", \
     knots("10,20,40,30", 4) @KNOTS title "samples"

eval graph("staircase", 680, 260)
set xlabel "fraction t, in 256ths"; set ylabel "value, in 256ths"; set ytics 2
plot [0:8] [0:8] x with lines lt 5 lw 1.2 dt 2 title "exact", \
     DATA . "/fetch_curve.dat" using ($1 * 256):($2 * 256) with steps lt 1 title "texture unit"

# A weight function is what a method makes of one sample of 1 among zeros.
weight(method) = curve(method, "0,0,0,1,0,0,0", 0.5, 5.5)

eval graph("bspline", 680, 270)
set multiplot layout 1,2
set xlabel "distance u"; set xrange [-2.5:2.5]; set yrange [0:1.05]; set ytics 0.25
set key samplen 1 at graph -0.02, 1
plot weight("nearest") using ($1 - 3):2 with lines lt 5 title "box", \
     weight("linear") using ($1 - 3):2 with lines lt 2 title "tent", \
     weight("bspline") using ($1 - 3):2 with lines lt 1 title "B"
set xlabel "fraction t"; set xrange [0:1]; set xtics 0.25; set key horizontal at graph 0, 1
plot for [j = 0:3] curve("bspline", word("1,0,0,0 0,1,0,0 0,0,1,0 0,0,0,1", j + 1), 1, 2) \
     using ($1 - 1):2 with lines lt j + 1 title sprintf("w_%d", j)
unset multiplot

eval graph("overshoot", 680, 290)
set multiplot layout 1,2
set xlabel "distance u"; set xrange [-2.5:2.5]; set yrange [-0.15:1.4]; set ytics -1, 0.5, 1
set xzeroaxis
plot weight("bspline") using ($1 - 3):2 with lines lt 2 title "B-spline", \
     weight("catmull-rom") using ($1 - 3):2 with lines lt 1 title "Catmull-Rom"
f = "0,0,0,160,160,160"
set xlabel "position"; set xrange [0:5]; set yrange [-24:224]; set ytics 80; unset key
plot curve("bspline", f, 0, 5) with lines lt 2, curve("catmull-rom", f, 0, 5) with lines lt 1, \
     knots(f, 6) @KNOTS
unset multiplot

zeros = "0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0"
eval graph("decay", 680, 250)
set xlabel "distance from the sample"; set ylabel "size of the coefficient"
set logscale y; set format y "10^{%T}"; set ytics 1e-8, 100; unset mytics; set xtics 4
plot [-15:15] [1e-9:10] 2**-23 with lines lt 2 lw 1.2 dt 2 title "a float's precision", \
     values("prefilter", zeros . ",1," . zeros, 5, 1, 35) using ($1 - 20):(abs($2)) \
         with points pt 7 ps 0.6 lc rgb blue notitle

eval graph("convergence", 680, 360)
set xlabel "samples in a period"; set ylabel "largest error"
set logscale x 2; set logscale y; set format y "10^{%T}"; set ytics 1e-10, 100; unset mytics
set key bottom left; set grid ytics lc rgb "#cccccc"
errors = DATA . "/convergence.dat"
set style data linespoints
plot [8:256] [1e-10:1] errors index 0 lt 5 pt 7 ps 0.5 title "nearest", \
     errors index 1 lt 4 pt 5 ps 0.5 dt 2 title "B-spline, no prefilter", \
     errors index 2 lt 2 pt 9 ps 0.6 title "linear", \
     errors index 3 lt 3 pt 13 ps 0.6 title "Catmull-Rom", \
     errors index 4 lt 1 pt 7 ps 0.5 title "B-spline, prefiltered"
