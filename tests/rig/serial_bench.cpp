// Runs the module `bench`, with a serial port between its pins and standard input and output.
// The argument is the length of a bit in cycles. On standard error, each byte in or out
// and each change of its LED is listed with its cycle.
#include <poll.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "Vbench.h"

int main(int, char **argv) {
    const double bit = atof(argv[1]);
    Vbench bench;
    long sending = -1, hearing = -1;  // The cycle at which each byte began, if there is one.
    unsigned frame = 0, heard = 0, led = 0;
    for (long now = 0;; now++) {
        if (sending >= 0 && now - sending >= 10 * bit) sending = -1;
        pollfd input = {0, POLLIN, 0};
        if (sending < 0 && now % 64 == 0 && now > 400000 && poll(&input, 1, 0)) {
            unsigned char byte;
            if (read(0, &byte, 1) != 1) return 0;
            frame = 0x200 | byte << 1, sending = now;
            fprintf(stderr, "in %ld\n", now);
        }
        bench.rx = sending < 0 || (frame >> int((now - sending) / bit) & 1);
        bench.clk = 0, bench.eval(), bench.clk = 1, bench.eval();

        if (bench.led != led) fprintf(stderr, "led %ld\n", now), led = bench.led;
        if (hearing < 0 && !bench.tx) hearing = now, heard = 0;
        for (int place = 1; hearing >= 0 && place <= 9; place++) {
            if (now - hearing != long((place + 0.5) * bit)) continue;
            if (place < 9) heard |= bench.tx << (place - 1);
            else {
                fprintf(stderr, "out %ld\n", now);
                if (write(1, &heard, 1) != 1) return 0;
                hearing = -1;
            }
        }
    }
}
