/* What the students' copy has in place of the solution and the instructor's pages. */
#pragma once

#include "package/parcel.h"

bool students_adapt(Parcel *tree, GError **error);
