/* A brain loaded into flockwork itself, where gdb and valgrind can see it. Nothing guards it. */
#pragma once

#include "runner/calls/exchange.h"
#include "runner/compile.h"

typedef struct InProcess InProcess;

InProcess *in_process_new(const Module *module, GError **error);
void in_process_free(InProcess *loaded);

void in_process_serve(InProcess *loaded, const Request *request, HostReply *reply);
