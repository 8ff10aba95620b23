/* The files that a student starts from. */
#pragma once

#include "package/parcel.h"

/* Named as they are in student/. Whatever else has come to lie in that folder is left out. */
Parcel *starter_files(GError **error);
