// Software in a clocked block: blocking temporaries, a task, and the whole marking in one cycle.
module matcher (
    input wire clk, start, clear,
    input wire [11:0] code, guess,
    output reg busy = 1'b0,
    output reg [2:0] black = 3'd0,
    output reg [2:0] white = 3'd0
);
    reg [3:0] spent_code, spent_guess;
    reg [2:0] found;

    task pass(input integer slip);
        integer peg;
        for (peg = 0; peg < 4; peg = peg + 1)
            if (!spent_code[peg] && !spent_guess[(peg + slip) % 4]
                    && code[3*peg +: 3] == guess[3*((peg + slip) % 4) +: 3]) begin
                spent_code[peg] = 1;
                spent_guess[(peg + slip) % 4] = 1;
                found = found + 1;
            end
    endtask

    always @(posedge clk) begin
        busy <= start;
        if (start || clear) begin
            black <= 0;
            white <= 0;
        end else if (busy) begin
            spent_code = 0; spent_guess = 0; found = 0;
            pass(0);
            black <= found;
            found = 0;
            pass(1); pass(2); pass(3);
            white <= found;
        end
    end
endmodule
