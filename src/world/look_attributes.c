/* The rows that say how a world is drawn. */
#include "world/attribute.h"

const Attribute look_attributes[] = {
    {0},
};
