/* The benchmark's rule as one would first write it: a cell list, scalar code and libm's angles.
 *
 * baseline COUNT SIDE STEPS reads "x y heading" lines, and writes "x y" lines after the steps. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define SIGHT 50.0
#define SEPARATION 15.0
#define SEPARATION_WEIGHT 2.0
#define ALIGNMENT_WEIGHT 5.0
#define CENTERING_WEIGHT 10.0
#define SPEED 4.0
#define MAX_TURN (6 * M_PI / 180)

typedef struct {
    double x, y, heading;
    double turn;
    int next; /* in the same cell, or -1 */
} Boid;

typedef struct {
    double x, y;
} Pair;

static Boid *boids;
static int *first_in_cell;
static int cells;
static double side;

static double shorter_way(double offset, double loop)
{
    if (offset > loop / 2) {
        return offset - loop;
    }
    return offset < -loop / 2 ? offset + loop : offset;
}

static void add(Pair *sum, double weight, double angle)
{
    sum->x += weight * cos(angle);
    sum->y += weight * sin(angle);
}

static int cell_of(double position)
{
    return (int)(position / side * cells) % cells;
}

static double decide(const Boid *self)
{
    Pair sum = {1, 0};
    Pair headings = {0, 0};
    Pair offsets = {0, 0};
    int neighbors = 0;
    for (int near = 0; near < 9; near++) {
        int row = (cell_of(self->y) + near / 3 - 1 + cells) % cells;
        int column = (cell_of(self->x) + near % 3 - 1 + cells) % cells;
        for (int i = first_in_cell[row * cells + column]; i >= 0; i = boids[i].next) {
            double dx = shorter_way(boids[i].x - self->x, side);
            double dy = shorter_way(boids[i].y - self->y, side);
            double distance = sqrt(dx * dx + dy * dy);
            if (&boids[i] == self || distance >= SIGHT) {
                continue;
            }
            double angle = shorter_way(atan2(dy, dx) - self->heading, 2 * M_PI);
            if (distance < SEPARATION) {
                add(&sum, SEPARATION_WEIGHT * SEPARATION / fmax(distance, 1e-9), angle + M_PI);
            } else {
                add(&headings, 1, shorter_way(boids[i].heading - self->heading, 2 * M_PI));
                add(&offsets, distance, angle);
                neighbors++;
            }
        }
    }
    if (neighbors > 0) {
        sum.x += ALIGNMENT_WEIGHT * headings.x / neighbors;
        sum.y += ALIGNMENT_WEIGHT * headings.y / neighbors;
        add(&sum, CENTERING_WEIGHT, atan2(offsets.y, offsets.x));
    }
    return fmax(-MAX_TURN, fmin(MAX_TURN, atan2(sum.y, sum.x)));
}

static void step(int count)
{
    for (int cell = 0; cell < cells * cells; cell++) {
        first_in_cell[cell] = -1;
    }
    for (int i = 0; i < count; i++) {
        int *first = &first_in_cell[cell_of(boids[i].y) * cells + cell_of(boids[i].x)];
        boids[i].next = *first;
        *first = i;
    }
    for (int i = 0; i < count; i++) {
        boids[i].turn = decide(&boids[i]);
    }
    for (Boid *boid = boids; boid < boids + count; boid++) {
        boid->heading = fmod(boid->heading + boid->turn + 2 * M_PI, 2 * M_PI);
        boid->x = fmod(boid->x + SPEED * cos(boid->heading) + side, side);
        boid->y = fmod(boid->y + SPEED * sin(boid->heading) + side, side);
    }
}

int main(int argc, char **argv)
{
    if (argc != 4) {
        fputs("usage: baseline COUNT SIDE STEPS\n", stderr);
        return 2;
    }
    int count = atoi(argv[1]);
    side = atof(argv[2]);
    cells = (int)(side / SIGHT);
    boids = calloc((size_t)count, sizeof(Boid));
    first_in_cell = calloc((size_t)cells * (size_t)cells, sizeof(int));
    for (Boid *boid = boids; boid < boids + count; boid++) {
        if (scanf("%lf %lf %lf", &boid->x, &boid->y, &boid->heading) != 3) {
            return 1;
        }
        boid->heading *= M_PI / 180;
    }
    for (int steps = atoi(argv[3]); steps > 0; steps--) {
        step(count);
    }
    for (int i = 0; i < count; i++) {
        printf("%.9f %.9f\n", boids[i].x, boids[i].y);
    }
    return 0;
}
