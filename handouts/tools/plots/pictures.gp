# The figures that are pictures. Each panel is enlarged exactly twice, so that gnuplot adds no
# interpolation of its own.

SIDE = 256; GAP = 12; TITLE = 32

array figures = ["edges", "aliasing", "rotations"]
array columns = [4, 3, 3]
array panels = ["clamp border wrap mirror", "nearest linear tent", \
                "original nearest bspline linear catmull-rom spline"]
array titles = ["clamp border wrap mirror", "nearest bilinear 'widened tent'", \
                "original nearest 'B-spline, no prefilter' bilinear Catmull-Rom \
                 'B-spline, prefiltered'"]

do for [n = 1:|figures|] {
    count = words(panels[n])
    width = columns[n] * (SIDE + GAP) + GAP
    height = count / columns[n] * (SIDE + TITLE) + GAP
    reset
    set terminal pngcairo size width,height font "DejaVu Sans,13" background "white"
    set output sprintf("%s/%s.png", FIGURES, figures[n])
    unset border; unset tics; unset key; set margins 0, 0, 0, 0
    left(i) = GAP + (i - 1) % columns[n] * (SIDE + GAP)
    bottom(i) = height - ((i - 1) / columns[n] + 1) * (SIDE + TITLE)
    do for [i = 1:count] {
        set label word(titles[n], i) at left(i) + SIDE / 2, bottom(i) + SIDE + 14 center
    }
    plot [0:width] [0:height] for [i = 1:count] \
        sprintf("%s/%s-%s.png", DATA, figures[n], word(panels[n], i)) \
        binary filetype=png dx=2 dy=2 origin=(left(i) + 1, bottom(i) + 1) with rgbimage
}
