/* Trigonometry that gives the same bits on every machine. The simulation uses no other. */
#pragma once

#include "flocker.h"

#define FULL_TURN (2 * M_PI)

static inline double angle_sin(double angle)
{
    return flockwork_direction(angle).fy;
}

static inline double angle_cos(double angle)
{
    return flockwork_direction(angle).fx;
}

static inline double angle_atan2(double y, double x)
{
    return flockwork_atan2(y, x);
}

static inline double angle_asin(double sine)
{
    return flockwork_atan2(sine, sqrt((1 - sine) * (1 + sine)));
}

/* Into [0, period). */
static inline double wrap_into(double value, double period)
{
    if (value >= 0 && value < period) {
        return value;
    }
    double rest = fmod(value, period);
    rest += rest < 0 ? period : 0;
    return rest < period ? rest + 0.0 : 0;
}

/* Into [-pi, pi]. Exactly half a turn keeps its sign. */
static inline double angle_signed(double angle)
{
    if (fabs(angle) > FULL_TURN) {
        angle = fmod(angle, FULL_TURN);
    }
    return fabs(angle) > M_PI ? angle - copysign(FULL_TURN, angle) : angle;
}

static inline double radians(double in_degrees)
{
    return in_degrees * (M_PI / 180);
}

static inline double degrees(double in_radians)
{
    return in_radians * (180 / M_PI);
}
