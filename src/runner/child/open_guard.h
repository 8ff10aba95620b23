/* How a confined tool is told what it may open, and its limits. */
#pragma once

/* Real paths of files and folders, one on each line. The current folder is allowed too. */
#define READABLE_VARIABLE "FLOCKWORK_READABLE"

/* The library made from open_guard.c is copied to the tool's folder under this name. Landlock can
 * allow it there, which it cannot on some file systems, such as WSL 2's for Windows drives. */
#define GUARD_NAME ".guard.so"

enum { TOOL_MEMORY = 192 << 20, TOOL_FILE_SIZE = 16 << 20 };
