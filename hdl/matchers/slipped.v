// The original way of marking, in plain Verilog, for the classic game. It is proved to do what
// slipped.py does at every cycle. Try it with: mastermind verify --matcher slipped.v
//
// There is one comparator. Every counter meets every wheel in it, one pair a clock:
//
//     pass 0   1-1  2-2  3-3  4-4   straight across: an equal pair is a black
//     pass 1   1-2  2-1  3-4  4-3   slipped: an equal pair is a white
//     pass 2   1-3  2-4  3-1  4-2
//     pass 3   1-4  2-3  3-2  4-1
//
// A peg that has scored is latched, so that it cannot score again.

module matcher (
    input  wire        clk,
    input  wire        start,  // Zero the counts and raise busy.
    input  wire        clear,  // Zero the counts and lower busy.
    input  wire [11:0] code,   // Three bits for each peg, with peg 1 in bits 2:0.
    input  wire [11:0] guess,
    output reg         busy  = 1'b0,
    output reg  [2:0]  black = 3'd0,
    output reg  [2:0]  white = 3'd0
);
    // Which of the 16 comparisons this is. Each pass takes the counters in order.
    reg  [3:0] step = 4'd0;
    wire [1:0] slip = step[3:2];
    wire [1:0] counter_select = step[1:0];
    wire [1:0] wheel_select = counter_select ^ slip;

    // A bit for each peg that has scored.
    reg [3:0] counter_latches = 4'b0000;
    reg [3:0] wheel_latches = 4'b0000;

    wire [2:0] selected_counter = code[3 * counter_select +: 3];
    wire [2:0] selected_wheel = guess[3 * wheel_select +: 3];
    wire used = counter_latches[counter_select] || wheel_latches[wheel_select];
    wire score = selected_counter == selected_wheel && !used;

    always @(posedge clk) begin
        if (start || clear) begin
            busy <= start;
            step <= 4'd0;
            counter_latches <= 4'b0000;
            wheel_latches <= 4'b0000;
            black <= 3'd0;
            white <= 3'd0;
        end else if (busy) begin
            busy <= step != 4'd15;
            step <= step + 4'd1;
            if (score) begin
                counter_latches[counter_select] <= 1'b1;
                wheel_latches[wheel_select] <= 1'b1;
                if (slip == 2'd0) black <= black + 3'd1;
                else white <= white + 3'd1;
            end
        end
    end
endmodule
