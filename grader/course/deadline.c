// Reading moments, and counting days past a deadline.

#include "course/deadline.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

// Reads from `least` to `most` digits, and moves past them.
static bool take_number(const char **text, int least, int most, int *number)
{
    int count = 0;
    for (*number = 0; count < most && isdigit((unsigned char)**text); count++)
        *number = *number * 10 + *(*text)++ - '0';
    return count >= least;
}

static bool take(const char **text, const char *word)
{
    bool found = strncasecmp(*text, word, strlen(word)) == 0;
    *text += found ? strlen(word) : 0;
    return found;
}

static void skip(const char **text, const char *letters)
{
    *text += strspn(*text, letters);
}

static bool take_date(const char **text, int64_t *seconds)
{
    int year, month, day;
    if (!take_number(text, 4, 4, &year) || !(take(text, "-") || take(text, "/")) ||
        !take_number(text, 1, 2, &month) || !(take(text, "-") || take(text, "/")) ||
        !take_number(text, 1, 2, &day))
        return false;
    struct tm date = {.tm_year = year - 1900, .tm_mon = month - 1, .tm_mday = day};
    *seconds = timegm(&date); // which would turn February 30 into a day of March
    return year >= 1970 && date.tm_mon == month - 1 && date.tm_mday == day;
}

static bool take_time(const char **text, Moment *moment)
{
    int hour, minute, second = 0;
    if (!take_number(text, 1, 2, &hour) || !take(text, ":") || !take_number(text, 2, 2, &minute))
        return false;
    moment->precision = take(text, ":") ? 1 : MINUTE;
    if (moment->precision == 1 && !take_number(text, 2, 2, &second))
        return false;
    if (take(text, "."))
        skip(text, "0123456789");
    skip(text, " ");
    bool afternoon = take(text, "pm");
    if (afternoon || take(text, "am")) {
        if (hour < 1 || hour > 12)
            return false;
        hour = hour % 12 + (afternoon ? 12 : 0);
    }
    moment->seconds += hour * HOUR + minute * MINUTE + second;
    return hour < 24 && minute < 60 && second <= 60;
}

static bool take_zone(const char **text, Moment *moment)
{
    moment->has_zone = true;
    moment->zone = 0;
    if ((take(text, "Z") || take(text, "UTC") || take(text, "GMT")) && !**text)
        return true;
    int hours, minutes;
    bool west = take(text, "-");
    if (!(west || take(text, "+")) || !take_number(text, 1, 2, &hours))
        return false;
    if (!take_number(text, take(text, ":") ? 2 : 0, 2, &minutes))
        return false;
    moment->zone = (west ? -1 : 1) * (hours * HOUR + minutes * MINUTE);
    return hours <= 14 && minutes < 60;
}

bool moment_parse(const char *text, int zone, Moment *moment)
{
    *moment = (Moment){.zone = zone, .precision = DAY};
    skip(&text, " ");
    if (!take_date(&text, &moment->seconds))
        return false;
    skip(&text, " Tt");
    if (isdigit((unsigned char)*text) && !take_time(&text, moment))
        return false;
    skip(&text, " ");
    if (*text && !take_zone(&text, moment))
        return false;
    skip(&text, " ");
    moment->seconds -= moment->zone;
    return !*text;
}

const char *moment_text(Arena *arena, int64_t seconds, int zone)
{
    struct tm parts = {0};
    char local[64];
    gmtime_r(&(time_t){seconds + zone}, &parts);
    strftime(local, sizeof local, "%Y-%m-%d %H:%M:%S", &parts);
    return arena_printf(arena, "%s %c%02d:%02d", local, zone < 0 ? '-' : '+', abs(zone) / HOUR,
                        abs(zone) % HOUR / MINUTE);
}

int days_late(const Deadline *deadline, int64_t handed_in, int64_t extension)
{
    double over = (double)(handed_in - moment_end(deadline->due) - extension);
    return deadline->set && over > deadline->grace_minutes * MINUTE ? (int)ceil(over / DAY) : 0;
}

double late_share(const Deadline *deadline, int days)
{
    return fmin(days * deadline->daily_share, deadline->most_share);
}
