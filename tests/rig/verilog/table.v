// Verilog-1995 ports, `bit` as a name, a function, a table, delays, and a bench in the same file.
`timescale 1ns / 1ps
`define PEGS 4

module matcher (clk, start, clear, code, guess, busy, black, white);
    input clk, start, clear;
    input [11:0] code, guess;
    output busy;
    output [2:0] black, white;
    reg [2:0] black, white;
    reg [3:0] colour;
    reg [2:0] ones [0:15];
    integer n;

    initial begin
        colour = 8; black = 0; white = 0;
        for (n = 0; n < 16; n = n + 1) ones[n] = n[0] + n[1] + n[2] + n[3];
    end

    function [3:0] holding;
        input [11:0] row;
        input [2:0] wanted;
        integer peg;
        for (peg = 0; peg < `PEGS; peg = peg + 1) holding[peg] = &(row[3*peg +: 3] ~^ wanted);
    endfunction

    wire bit = colour[3];
    wire [3:0] ours = holding(code, colour[2:0]), theirs = holding(guess, colour[2:0]);
    wire [2:0] fewer = ones[ours] < ones[theirs] ? ones[ours] : ones[theirs];
    assign busy = !bit;

    always @(posedge clk)
        if (start | clear) {colour, black, white} <= #1 {clear, 9'd0};
        else if (busy) begin
            colour <= #1 colour + 1;
            black <= #1 black + ones[ours & theirs];
            white <= #1 white + fewer - ones[ours & theirs];
        end
endmodule

module top;
    reg clk = 0;
    always #5 clk = !clk;
    initial @(negedge clk) $finish;
endmodule
