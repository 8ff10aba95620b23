/* Where a world is seen from, and the mapping between it and the picture. */
#pragma once

#include "world/world.h"

#define NO_AGENT (-1)

/* What the viewer has chosen. It suits a picture of any size. */
typedef struct {
    double zoom;    /* 1 shows the whole world */
    Vector pan;     /* from the middle of the world to what is in the middle of the picture */
    int32_t follow; /* the id of an agent to keep in the middle, or NO_AGENT */
    double yaw;     /* with depth: radians round the world, from its usual view */
    double tilt;    /* with depth: radians higher up than its usual view */
} Camera;

#define CAMERA_DEFAULT ((Camera){.zoom = 1, .follow = NO_AGENT})
#define CAMERA_MIN_ZOOM 0.25
#define CAMERA_MAX_ZOOM 200.0

/* A camera worked out for one state and one size of picture. */
typedef struct {
    Space space;
    double width, height; /* of the picture */
    Vector target;        /* what is in the middle of it */
    Vector corner;        /* where the drawn copy of a world that wraps begins */
    double scale;         /* picture units for one of the world's, at the target */
    bool perspective;
    Vector right, down, forward; /* the eye's axes */
    double distance;             /* from the eye to the target */
} Lens;

Lens lens_make(const Camera *camera, const World *world, const State *state, double width,
               double height);

/* A point of the world, in the picture. */
typedef struct {
    double x, y;
    double scale; /* picture units for one of the world's there; 0 if it is behind the eye */
    double depth; /* how far it is in front of the eye */
} Spot;

/* Any point of space, which may be outside the world. */
Spot lens_project(const Lens *lens, Vector point);

/* The copy of a position that is drawn: itself, unless the camera follows round a torus. */
Vector lens_unwrap(const Lens *lens, Vector position);

/* The position under a point of the picture; with depth, on the plane through the target that
 * faces the eye. False if that is outside the world (or its dish); `position` is set anyway. */
bool lens_locate(const Lens *lens, double x, double y, Vector *position);

/* The id of the agent under a point of the picture or within a few pixels of it, or NO_AGENT. */
int32_t lens_pick(const Lens *lens, const World *world, const State *state, double x, double y);

/* Zooms by `factor`, keeping still what is at (x, y) in the picture. */
void camera_zoom(Camera *camera, const Lens *lens, double factor, double x, double y);

/* Each answers a drag of (dx, dy) in the picture. Panning ends following. */
void camera_pan(Camera *camera, const Lens *lens, double dx, double dy);
void camera_orbit(Camera *camera, double dx, double dy);
