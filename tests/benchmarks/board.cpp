// Drives a wired iCEBreaker under Verilator.
//
//   board RESET_CYCLES CYCLES
//
// Holds NEW CODE for CYCLES, and then lets go for as many. Prints the seconds that each took,
// and the code.
#include <chrono>
#include <cstdio>
#include <cstdlib>

#include "Vboard.h"

static Vboard top;

static double seconds_for(long cycles) {
    auto began = std::chrono::steady_clock::now();
    while (cycles--) {
        top.clk = 0;
        top.eval();
        top.clk = 1;
        top.eval();
    }
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
}

int main(int, char **argv) {
    top.rst = 1;
    seconds_for(atol(argv[1]));
    top.rst = 0;
    top.new_code = 1;
    double racing = seconds_for(atol(argv[2]));
    top.new_code = 0;
    double waiting = seconds_for(atol(argv[2]));
    printf("%f %f %u\n", racing, waiting, top.code);
}
