// From students/NAME/answers to result.json and report.html.

#include "instructor/class/grading/grade_student.h"

#include <limits.h>
#include <string.h>

#include "course/limits_file.h"
#include "instructor/class/records.h"
#include "instructor/class/trust.h"
#include "report/html_report.h"
#include "report/json_report.h"
#include "util/files.h"
#include "util/interrupt.h"
#include "util/sha256.h"

const char *limits_hash(Arena *arena, const Grader *grader)
{
    const char *path = grader->limits_path ? grader->limits_path : limits_file_default_path(arena);
    Text text = {.arena = arena};
    if (path)
        file_read(path, LARGEST_RECORD, &text, &(Error){0});
    return sha256(arena, text_string(&text), text.length);
}

static bool grade_answers(const Class *class, const Grader *grader, const char *folder,
                          const json_t *submission, Result *result, Error *error)
{
    Arena *arena = &result->arena;
    strings_from_json(&result->notes, json_object_get(submission, "notes"));
    result->verdicts = arena_alloc(arena, grader->catalog.count, sizeof *result->verdicts);
    while (result->count < grader->catalog.count) {
        const Exercise *exercise = &grader->catalog.exercises[result->count];
        Verdict *verdict = &result->verdicts[result->count++];
        const char *path = *text_at(json_object_get(submission, "answers"), exercise->name)
                               ? answer_path(arena, class, folder, exercise)
                               : NULL;
        if (path && !is_file(path))
            return fault(error, "%s has gone. Regrade this student with --student.", path);
        grade_exercise(grader, exercise, path, verdict);
        if (interrupted())
            return fault(error, "interrupted");
        if (verdict->status != STATUS_PASSED && !workshop_has_room(&grader->workshop, error))
            return false;
        result->score = to_hundredths(result->score + verdict->score);
        result->max_score = to_hundredths(result->max_score + verdict->max_score);
    }
    return true;
}

// "failed 4/10 (half-texel)"
static const char *outcome(Arena *arena, const json_t *entry)
{
    if (!entry)
        return "not set";
    Strings ids = {.arena = arena};
    const json_t *findings = json_object_get(entry, "findings");
    for (size_t i = 0; i < json_array_size(findings); i++)
        strings_add(&ids, text_at(json_array_get(findings, i), "id"));
    return arena_printf(arena, "%s %g/%g%s", text_at(entry, "status"), number_at(entry, "score"),
                        number_at(entry, "max_score"),
                        ids.count ? arena_printf(arena, " (%s)", strings_join(&ids, ", ")) : "");
}

static json_t *list_changes(Arena *arena, const json_t *earlier, const json_t *result)
{
    Strings changes = {.arena = arena};
    const json_t *exercises = json_object_get(result, "exercises");
    for (size_t i = 0; earlier && i < json_array_size(exercises); i++) {
        const json_t *now = json_array_get(exercises, i);
        const json_t *then = result_entry(earlier, text_at(now, "name"));
        bool edited = strcmp(text_at(then, "source_sha256"), text_at(now, "source_sha256")) != 0;
        if (edited || strcmp(outcome(arena, then), outcome(arena, now)) != 0)
            strings_add(&changes,
                        arena_printf(arena, "%s: was %s, is now %s, %s", text_at(now, "name"),
                                     outcome(arena, then), outcome(arena, now),
                                     edited ? "from a new file" : FROM_THE_SAME_FILE));
    }
    return strings_to_json(&changes);
}

static const char *earlier_path(Arena *arena, const Class *class, const char *folder, int number,
                                const char *name)
{
    return student_path(arena, class, folder,
                        arena_printf(arena, "earlier/%d%s", number, strrchr(name, '.')));
}

// A copy that an interrupted run has made already is the true one, and stays.
static bool keep_earlier(Arena *arena, const Class *class, const char *folder, int number,
                         const char *name, Error *error)
{
    const char *from = student_path(arena, class, folder, name);
    const char *to = earlier_path(arena, class, folder, number, name);
    Text text = {.arena = arena};
    return is_file(to) || !is_file(from) ||
           (file_read(from, LARGEST_RECORD, &text, error) &&
            file_update(to, text_string(&text), text.length, error));
}

// How many times the student has been graded. A result that is not sound cannot say.
static int times_graded(Arena *arena, const Class *class, const char *folder, const json_t *earlier)
{
    if (!is_file(student_path(arena, class, folder, RESULT_FILE)))
        return 0;
    double stated = number_at(json_object_get(earlier, "graded"), "number");
    if (!result_flaw(class, earlier) && stated >= 1 && stated < INT_MAX)
        return (int)stated;
    int number = 1;
    while (is_file(earlier_path(arena, class, folder, number, RESULT_FILE)))
        number++;
    return number;
}

// result.json comes last: once it is there, the student is done.
static bool replace_result(Arena *arena, const Class *class, const char *folder, json_t *json,
                           const char *page, Error *error)
{
    const char *path = student_path(arena, class, folder, RESULT_FILE);
    json_t *earlier = record_load(path);
    int number = times_graded(arena, class, folder, earlier);
    json_t *graded = json_object_get(json, "graded");
    json_object_set_new(graded, "number", json_integer(number + 1));
    json_object_set_new(graded, "changes", list_changes(arena, earlier, json));
    json_decref(earlier);
    return (!number || (keep_earlier(arena, class, folder, number, RESULT_FILE, error) &&
                        keep_earlier(arena, class, folder, number, REPORT_FILE, error))) &&
           file_save(student_path(arena, class, folder, REPORT_FILE), page, strlen(page), error) &&
           json_save(json, path, error);
}

// The student knows an answer by its place in their upload, not by that of our copy.
static json_t *result_for_student(const Result *result, const json_t *submission)
{
    json_t *json = result_to_json(result);
    json_object_set(json, "student", json_object_get(submission, "student"));
    const json_t *exercises = json_object_get(json, "exercises");
    for (size_t i = 0; i < json_array_size(exercises); i++) {
        json_t *entry = json_array_get(exercises, i);
        json_t *origin =
            json_object_get(json_object_get(submission, "answers"), text_at(entry, "name"));
        json_object_set(entry, "path", origin ? origin : json_null());
    }
    return json;
}

static bool save(const Class *class, const char *folder, const json_t *submission, Result *result,
                 Error *error)
{
    Arena *arena = &result->arena;
    json_t *json = result_for_student(result, submission);
    json_object_set_new(json, "graded",
                        json_pack("{ss ss ss ss}", "run", class->run, "submission",
                                  text_at(submission, "fingerprint"), "rules", class->rules,
                                  "limits", limits_hash(arena, &class->grader)));
    const char *page = report_html(arena, result, text_at(submission, "student"), NULL, error);
    bool ok = page && replace_result(arena, class, folder, json, page, error);
    json_decref(json);
    return ok;
}

bool grade_student(const Class *class, const char *folder, Error *error)
{
    Result result = {.grader = &class->grader, .folder = folder, .notes = {.arena = &result.arena}};
    const char *path = student_path(&result.arena, class, folder, SUBMISSION_FILE);
    json_t *submission = record_load(path);
    Grader own = class->grader;
    own.workshop.resident = resident_open(own.workshop.scratch);
    bool ok = (submission || fault(error, "cannot read %s", path)) &&
              grade_answers(class, &own, folder, submission, &result, error) &&
              save(class, folder, submission, &result, error);
    resident_close(own.workshop.resident);
    json_decref(submission);
    result_free(&result);
    return ok;
}

static bool copy_result(const Class *class, const Student *leader, const Student *member,
                        Error *error)
{
    Arena arena = {0};
    json_t *shared = record_load(student_path(&arena, class, leader->folder, RESULT_FILE));
    json_t *own = record_load(student_path(&arena, class, member->folder, RESULT_FILE));
    const char *page = report_load(&arena, class, leader->folder);
    bool is_same =
        strcmp(text_at(json_object_get(own, "graded"), "run"),
               text_at(json_object_get(shared, "graded"), "run")) == 0 &&
        json_equal(json_object_get(own, "exercises"), json_object_get(shared, "exercises")) &&
        !result_flaw(class, own) && report_load(&arena, class, member->folder);
    json_object_set_new(shared, "student", json_text(member->person.name));
    bool ok = is_same || !page || result_flaw(class, shared) ||
              replace_result(&arena, class, member->folder, shared, page, error);
    json_decref(shared);
    json_decref(own);
    arena_free(&arena);
    return ok;
}

bool share_results(const Class *class, Error *error)
{
    for (size_t i = 0; i < class->students.count; i++) {
        const Student *member = &class->students.items[i];
        const Student *leader = team_leader(&class->students, member);
        if (leader != member && !copy_result(class, leader, member, error))
            return false;
    }
    return true;
}
