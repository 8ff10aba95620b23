/* So that gutils.c compiles. What in it asks about users does not link. */
#pragma once

struct passwd {
    char *pw_name, *pw_gecos, *pw_dir;
    int pw_uid;
};
