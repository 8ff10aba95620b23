/* What `class` keeps of one graded submission: a folder in its cache, named by a key.
 *
 *   grade.xml    the record without its figures, and with a digest of each other file here
 *   full.xml     the record with its figures, which are most of it; only a student's page needs
 * them film-N.gif   or .png, for each world that a person may want to watch files/       the files
 * that were graded, and the others that were handed in
 */
#pragma once

#include "grader/course/store/folder.h"
#include "grader/grade/grade.h"

#define STORE_FILES "files"
#define STORE_EXTRA "extra-" /* starts the name of each file that is not graded */

/* The same only for the same submission and the same fingerprint_of the grader. */
const char *store_key(const char *fingerprint, const Submission *submission);

/* Grades the submission, and puts its files and films in a new folder. The record is written last,
 * by store_save. NULL only for a fault of ours or of the machine. */
Grade *store_grade(Grader *grader, const Submission *submission, const char *compiler,
                   const char *folder, GError **error);
bool store_save(Grade *grade, GError **error);

/* NULL if the folder holds no whole record of this version. */
Grade *store_load(const Assignment *assignment, const char *folder, bool with_figures);

/* Whether every file that was stored with the record is still as it was. */
bool store_is_whole(const Grade *grade);

/* Where one of the files that were handed in is stored. */
const char *store_file_path(const Grade *grade, const char *name);

/* "writeup.pdf" for "extra-4-writeup.pdf". */
const char *store_other_name(const char *name);

/* True if there is no fault, or it is the student's. Any other is moved to `error`. */
bool fault_is_not_ours(GError **fault, GError **error);

/* Whether it is a world whose judge only sees that it runs, so that it is made to be watched. */
bool part_is_story(const Part *part);

/* Whether, under this rubric, everyone who hands it in needs a person's mark. */
bool part_is_for_a_person(const Rubric *rubric, size_t part);

/* How much of a fingerprint a message shows. */
enum { FINGERPRINT_SHOWN = 8 };

/* A digest of what decides a grade, besides the submission. It covers the assignment, the rubric,
 * the probes, the seed of `seeded`, the sources of flockwork, and the shipped files that grading
 * reads. It is the same wherever those are built or installed. */
const char *fingerprint_of(const Grader *grader, const Rubric *seeded);

/* Of the sources of flockwork and the assignment alone. */
const char *fingerprint_of_sources(const Assignment *assignment);

/* The compiler's, which is kept with each result that has code. NULL if there is none. */
const char *fingerprint_of_compiler(void);
