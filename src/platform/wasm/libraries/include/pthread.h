/* GLib's deprecated header names two of its types, and wasi-libc has only the types. */
#pragma once

#include <sys/types.h>
