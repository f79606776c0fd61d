// Submodules with parameters, a state of named numbers, whole sensitivity lists and a shared integer.
module counter #(parameter WIDTH = 3) (input clk, zero, up, output reg [WIDTH-1:0] count = 0);
    always @(posedge clk) count <= zero ? 0 : count + up;
endmodule

module chooser (input [11:0] row, input [1:0] place, output reg [2:0] peg);
    always @(row or place)
        casez (place)
            2'b00: peg = row[2:0];
            2'b01: peg = row[5:3];
            2'b10: peg = row[8:6];
            default: peg = row[11:9];
        endcase
endmodule

module matcher (
    input clk, start, clear,
    input [11:0] code, guess,
    output busy,
    output [2:0] black, white
);
    localparam RESTING = 1'b0, WORKING = 1'b1;
    reg state = RESTING;
    reg [3:0] used_code = 0, used_guess = 0;
    wire [3:0] step;
    wire [2:0] ours, theirs;
    wire [1:0] i = step[1:0], j = step[1:0] ^ step[3:2];
    wire zero = start || clear;
    wire hit = busy && ours == theirs && !used_code[i] && !used_guess[j];
    assign busy = state == WORKING;

    chooser of_code (code, i, ours), of_guess (guess, j, theirs);
    counter #(4) steps (.clk(clk), .zero(zero), .up(busy), .count(step));
    counter blacks (clk, zero, hit && step < 4, black), whites (clk, zero, hit && step > 3, white);

    integer n;
    always @(posedge clk)
        for (n = 0; n < 4; n = n + 1) used_code[n] <= !zero && (used_code[n] || hit && i == n);
    always @(posedge clk)
        for (n = 0; n < 4; n = n + 1) used_guess[n] <= !zero && (used_guess[n] || hit && j == n);
    always @(posedge clk)
        case (state)
            RESTING: if (start) state <= WORKING;
            WORKING: if (clear || &step) state <= RESTING;
        endcase
endmodule
