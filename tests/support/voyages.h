/* One swimmer, ship or flyer in a world of its own, and the track that it leaves. */
#ifndef TESTS_SUPPORT_VOYAGES_H
#define TESTS_SUPPORT_VOYAGES_H

#include "support/worlds.h"

#define TEST_RATE 30
#define assert_between(value, low, high) test_assert_between(value, low, high, #value, __FILE__, __LINE__)
void test_assert_between(double value, double low, double high, const char *what, const char *file, int line);

typedef struct test_fix {
    wits_vec3 at;
    float heading, speed, turn_rate; /* measured from its positions */
    wits_movement movement;
    wits_input input;
} test_fix;

typedef struct test_voyage {
    wits_world *world;
    wits_entity entity;
    wits_pose pose;
    bool own_physics; /* the test moves it by `move` alone, with no motor to hold it */
    test_fix *fixes;
    uint32_t count;
    uint32_t done;         /* the fix at which its steps ended, or 0 */
    uint32_t failure;      /* the wits_reason of the first that failed */
    uint32_t veered, felt; /* the first fix with such a record, or 0 */
    wits_entity touched;   /* by the whisker */
} test_voyage;

/* `keys` are its archetype's, and `steps` its brain's, in flow style. `rest` may begin with more archetypes, indented
 * by two spaces. It starts facing +Z. */
test_voyage test_voyage_of(const char *keys, const char *steps, const char *rest, wits_vec3 start);

/* Goes on for so long, up to ten minutes in all; or until its steps end or fail. */
void test_sail(test_voyage *voyage, float seconds);
void test_sail_to_end(test_voyage *voyage, float most);

float test_distance(wits_vec3 a, wits_vec3 b);

/* The nearest that its track comes to a point, as seen from above. */
float test_nearest(const test_voyage *voyage, float x, float z);

#endif
