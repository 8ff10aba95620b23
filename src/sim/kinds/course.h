/* The course's kinds that decide for themselves. */
#pragma once

#include "sim/plan.h"

Intent follower_react(const Profile *profile, double speed, const Percept *percepts, size_t count);
Intent shadower_react(const Profile *profile, double speed, const Percept *percepts, size_t count);
Intent reactive_predator_react(const Profile *profile, double speed, const Percept *percepts,
                               size_t count);
Intent model_predator_react(const Profile *profile, double speed, const Percept *percepts,
                            size_t count);
