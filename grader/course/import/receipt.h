/* The text file that Blackboard adds to each attempt. */
#pragma once

#include <glib.h>

/* Each is NULL if the file does not say. */
typedef struct {
    char *name, *login;
    char *assignment;
    char *date;
    char *typed; /* what the student typed in place of a file */
} Receipt;

Receipt *receipt_read(const char *path);
void receipt_free(Receipt *receipt);
