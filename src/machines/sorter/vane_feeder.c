// A four-pocket rotor that carries a row of marbles at a time from the funnel to the trough.
#include "machines/sorter/vane_feeder.h"

#define HUB_RADIUS 0.02f // small enough to leave a marble its seat between two vanes
#define FRONT_OUTLET MB_DEGREES(135)
#define BACK_OUTLET MB_DEGREES(-135)

void mb_build_vane_feeder(mb_site site)
{
    mb_vec3 center = site.at->rotor;
    float length = site.layout->pocket_length, half_length = length / 2;
    mb_add_rotor(site, 4, MB_ROTOR_RADIUS, HUB_RADIUS, MB_USUAL_STALL_FORCE);
    mb_add_housing(site.assembly, center, length, MB_ROTOR_RADIUS, MB_CLOSING_LIP, FRONT_OUTLET);
    mb_add_housing(site.assembly, center, length, MB_ROTOR_RADIUS, BACK_OUTLET, MB_OPENING_LIP);

    for (int side = -1; side <= 1; side += 2) {
        mb_vec3 end = MB_X * (float)side;
        mb_add_rod(site.assembly, MB_BRASS, center + end * half_length,
                   center + end * (half_length + MB_PANE + 0.0005f), MB_HOUSING_BORE + 0.012f);
    }
}
