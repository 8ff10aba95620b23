/* The format of a world, described from the tables of kinds and attributes. */
#pragma once

#include "template/template.h"

#define SCHEMA_XSD "src/world/xsd.xsl"             /* for an editor to complete and check a world */
#define SCHEMA_REFERENCE "src/world/reference.xsl" /* every kind and attribute, in Markdown */

/* Fills one of those templates. Free with g_free. */
char *schema_fill(const char *template, GError **error);
