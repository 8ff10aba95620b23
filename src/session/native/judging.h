/* Asks the grader's judges about the world as it is being edited, in the background. */
#pragma once

#include "grader/judges/judges.h"
#include "runner/confined.h"
#include "session/session.h"

/* The session must have a document. The callback gets a GTask whose pointer is the Verdict. */
void judging_start(const Session *session, const Assignment *assignment, const Part *part,
                   GCancellable *cancellable, GAsyncReadyCallback done, void *data);
