/* Vicsek's model as its equations are written, with no part of flockwork:
 *
 *     x(t + 1) = x(t) + v(t)
 *     heading(t + 1) = the direction of the mean velocity within 1, plus an error from -eta/2 to
 * eta/2
 *
 * `vicsek ETA STEPS SETTLING` prints the mean order after the settling steps. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { N = 100 };
static const double SIDE = 5, SPEED = 0.03;

static double shortest(double difference)
{
    return difference > SIDE / 2    ? difference - SIDE
           : difference < -SIDE / 2 ? difference + SIDE
                                    : difference;
}

int main(int argc, char **argv)
{
    if (argc != 4) {
        return 2;
    }
    double eta = strtod(argv[1], NULL);
    long steps = strtol(argv[2], NULL, 10);
    long settling = strtol(argv[3], NULL, 10);
    double x[N], y[N], heading[N], across[N], down[N];
    srand48(1995);
    for (int i = 0; i < N; i++) {
        x[i] = SIDE * drand48();
        y[i] = SIDE * drand48();
        heading[i] = 2 * M_PI * drand48();
    }
    double order = 0;
    for (long step = 0; step < steps; step++) {
        double all_across = 0, all_down = 0;
        for (int i = 0; i < N; i++) {
            all_across += across[i] = cos(heading[i]);
            all_down += down[i] = sin(heading[i]);
        }
        order += step >= settling ? hypot(all_across, all_down) / N : 0;
        for (int i = 0; i < N; i++) {
            double near_across = 0, near_down = 0;
            for (int j = 0; j < N; j++) {
                double dx = shortest(x[j] - x[i]), dy = shortest(y[j] - y[i]);
                double is_near = dx * dx + dy * dy < 1;
                near_across += is_near * across[j];
                near_down += is_near * down[j];
            }
            heading[i] = atan2(near_down, near_across) + eta * (drand48() - 0.5);
        }
        for (int i = 0; i < N; i++) {
            x[i] = fmod(x[i] + SPEED * across[i] + SIDE, SIDE);
            y[i] = fmod(y[i] + SPEED * down[i] + SIDE, SIDE);
        }
    }
    printf("%f\n", order / (double)(steps - settling));
    return 0;
}
