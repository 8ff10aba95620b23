/* How a confined tool is told what it may open. */
#pragma once

/* Real paths of files and folders, one on each line. The current folder is allowed too. */
#define READABLE_VARIABLE "FLOCKWORK_READABLE"

/* The path of the library made from open_guard.c. */
#define GUARD_VARIABLE "FLOCKWORK_OPEN_GUARD"
