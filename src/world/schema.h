/* The format, described from the tables of kinds and attributes. Free each with g_free. */
#pragma once

#define WORLD_NAMESPACE "http://perceptualscience.rutgers.edu/flocking"

/* An XSD, with which an editor completes and checks a world. It takes only tidy files. */
char *schema_xsd(void);

/* Every kind and attribute, in Markdown. */
char *schema_reference(void);
