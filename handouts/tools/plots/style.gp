# What all the figures share. `make figures` sets FIGURES, DATA and EVALUATE.

blue = "#0072b2"; orange = "#d55e00"; green = "#009e73"; purple = "#9467bd"
gray = "#777777"; pale = "#dcebf5"; faint = "#eeeeee"
set linetype 1 lc rgb blue lw 2
set linetype 2 lc rgb orange lw 2
set linetype 3 lc rgb green lw 2
set linetype 4 lc rgb purple lw 2
set linetype 5 lc rgb gray lw 2

# Each of these is a command for `eval`. The white ground keeps a figure legible on a dark page.
figure(name, width, height) = sprintf("reset; set terminal svg size %d,%d font 'DejaVu Sans,13' \
    background 'white'; set output '%s/%s.svg';", width, height, FIGURES, name)
graph(name, width, height) = figure(name, width, height) . \
    "set border 3 lc rgb gray; set tics nomirror out scale 0.6 tc rgb 'black'; \
     set key top left Left reverse samplen 2"
drawing(name, width, height) = figure(name, width, height) . \
    "unset border; unset tics; unset key; set margins 0, 0, 0, 0"
box(x0, y0, x1, y1, color) = sprintf("set object polygon from %f,%f to %f,%f to %f,%f to %f,%f \
    to %f,%f back fc rgb '%s' fs solid border lc rgb '%s' lw 1", \
    x0, y0, x1, y0, x1, y1, x0, y1, x0, y0, color, gray)
text(x, y, words) = sprintf("set label '%s' at %f,%f center front", words, x, y)
rule(x0, y0, x1, y1, style) = sprintf("set arrow from %f,%f to %f,%f %s", x0, y0, x1, y1, style)
dot(x, y, size, color) = sprintf("set label '' at %f,%f point pt 7 ps %f lc rgb '%s' front", \
    x, y, size, color)

# Data for `plot`: the reference's values for a method on some samples.
values(method, samples, from, step, to) = \
    sprintf("< seq %g %g %g | %s %s %s", from, step, to, EVALUATE, method, samples)
curve(method, samples, from, to) = values(method, samples, from, 0.01, to)
knots(samples, count) = values("nearest", samples, 0, 1, count - 1)
KNOTS = "with points pt 7 ps 0.8 lc rgb 'black'"
