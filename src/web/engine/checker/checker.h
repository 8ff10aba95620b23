/* What the parts of the page's checker share: the student's work, and the compiler. */
#pragma once

#include "runner/source.h"
#include "web/engine/js.h"

/* The student's files, by name, as UTF-8. */
typedef GHashTable OwnFiles;

extern OwnFiles *own_files;
extern const Assignment *site_assignment;

/* With an allowance of so many seconds. The files must outlive it. Free with g_free. */
RunnerMaker *maker_new(OwnFiles *files, double seconds);
