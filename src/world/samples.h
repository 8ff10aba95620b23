/* The course's sample runs. The students' bundle has them as logs, as it has no reference. */
#pragma once

/* In worlds/. */
#define SAMPLES_FOLDER "samples"

typedef struct {
    const char *file; /* in worlds/course */
    int steps;
} SampleRun;

__attribute__((unused)) static const SampleRun sample_runs[] = {
    {"fo1.xml", 112}, {"fs1.xml", 152}, {"fa1.xml", 44},  {"fc1.xml", 99},
    {"ff1.xml", 245}, {"fl1.xml", 111}, {"fl2.xml", 131},
};
