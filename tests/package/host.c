#include <kernlight/kernlight_c.h>

#include <stdio.h>

int main(void)
{
    const float one = 1, ten = 10, hundred = 100, matrix[6] = {1, 2, 3, 4, 5, 6};
    float oxy = 0, deoxy = 0;
    const knl_status status = knl_oxy_deoxy(0, &one, 1, &ten, 1, &hundred, 1, &hundred, 1, &hundred, 1,
                                            &hundred, 1, matrix, 6, &oxy, 1, &deoxy, 1, KNL_FOREVER);
    char message[512];
    knl_error_message(status, message, sizeof(message), NULL);
    printf("%soxy %.2f, deoxy %.2f\n", message, oxy, deoxy);
    return status != KNL_OK;
}
