#include "draw/overlays/arrow.h"

/* Enough for the few agents that have labels at once. Past it, old ones are dropped. */
enum { MOST_PLACES = 256 };

LabelPlaces *label_places_new(void)
{
    LabelPlaces *places = g_new0(LabelPlaces, 1);
    places->by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return places;
}

void label_places_free(LabelPlaces *places)
{
    if (places != NULL) {
        g_hash_table_unref(places->by_name);
        g_free(places);
    }
}

LabelPlaces *label_places_while(LabelPlaces *places, bool moving)
{
    if (!moving) {
        g_hash_table_remove_all(places->by_name);
        places->diagram_corner = 0;
    }
    return moving ? places : NULL;
}

LabelPlace *label_place_of(LabelPlaces *places, int32_t owner, const Arrow *arrow, size_t index)
{
    if (places == NULL) {
        return NULL;
    }
    /* Only show_force can give two arrows one name. */
    g_autofree char *name = g_strdup_printf(
        "%d %zu %s", owner, arrow->role == ROLE_SHOWN ? index + 1 : 0, arrow->label);
    LabelPlace *place = g_hash_table_lookup(places->by_name, name);
    if (place == NULL) {
        if (g_hash_table_size(places->by_name) == MOST_PLACES) {
            g_hash_table_remove_all(places->by_name);
        }
        place = g_new0(LabelPlace, 1);
        g_hash_table_insert(places->by_name, g_steal_pointer(&name), place);
    }
    return place;
}
