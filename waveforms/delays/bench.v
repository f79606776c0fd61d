// One marking of 0301 against 1021, on the slowest chips, at a period of your choice.
//
//     mastermind export verilog --design ttl --delays -o marker.v
//     iverilog -Pbench.PERIOD=1000 bench.v marker.v && vvp a.out
//     mastermind wave delays.vcd --clock none
`timescale 1ns / 10ps

module bench;
    parameter PERIOD = 1000;  // Nanoseconds.

    reg clk = 0, rst = 1, new_code = 0, mark = 0;
    wire [3:0] black, white;
    wire [11:0] code;
    wire busy;
    marker dut (
        .clk(clk), .rst(rst), .extended(1'b0), .new_code(new_code), .mark(mark), .wheels(16'h1030),
        .black(black), .white(white), .busy(busy), .code(code)
    );

    // Slow until the code is chosen, so that only the marking is hurried.
    integer period = 1000;
    always #(period / 2.0) clk = !clk;

    wire clock = dut.board.clk;
    wire [3:0] U14_step = {dut.board.slip_1, dut.board.slip_0, dut.board.i_1, dut.board.i_0};
    wire [1:0] U30_j = {dut.board.j_1, dut.board.j_0};
    wire [2:0] U9_U10_counter = {dut.board.counter_i_2, dut.board.counter_i_1, dut.board.counter_i_0};
    wire [2:0] U11_U12_wheel = {dut.board.wheel_j_2, dut.board.wheel_j_1, dut.board.wheel_j_0};
    wire U12_used = dut.board.wheel_j_used, U13_match = dut.board.match, U28_score = dut.board.score;

    initial begin
        repeat (4) @(negedge clk);
        {rst, new_code} = 2'b01;
        while (code !== 12'o1201) @(negedge clk);
        new_code = 0;
        @(negedge clk) mark = 1;
        $dumpfile("delays.vcd");
        $dumpvars(1, bench);
        @(negedge clk) period = PERIOD;
        repeat (18) @(negedge clk);
        $display("%0d black, %0d white", black, white);
        $finish;
    end
endmodule
