// SystemVerilog: an enumerated state machine, arrays, a generate loop and an asynchronous reset.
module matcher (
    input  logic        clk, rst, start, clear,
    input  logic [11:0] code, guess,
    output logic        busy,
    output logic [2:0]  black = 0,
    output logic [2:0]  white = 0
);
    typedef enum logic [1:0] {IDLE, BLACKS, WHITES} state_t;
    state_t state = IDLE;
    logic [3:0] step, used_code, used_guess;
    wire [2:0] ours [0:3], theirs [0:3];
    for (genvar peg = 0; peg < 4; peg++) begin : pegs
        assign ours[peg] = code[3*peg +: 3];
        assign theirs[peg] = guess[3*peg +: 3];
    end

    wire [1:0] i = step[1:0], j = step[1:0] + step[3:2];
    wire hit = ours[i] == theirs[j] && !used_code[i] && !used_guess[j];
    assign busy = state != IDLE;

    always_ff @(posedge clk) begin
        step <= busy ? step + 1 : '0;
        used_code <= busy ? used_code | 4'(hit) << i : '0;
        used_guess <= busy ? used_guess | 4'(hit) << j : '0;
    end

    always_ff @(posedge clk or posedge rst)
        if (rst) begin
            state <= IDLE; black <= '0; white <= '0;
        end else if (start || clear) begin
            black <= '0; white <= '0;
            if (start) state <= BLACKS; else state <= IDLE;
        end else case (state)
            BLACKS: begin black <= black + hit; if (step == 3) state <= WHITES; end
            WHITES: begin white <= white + hit; if (step == 15) state <= IDLE; end
            default: ;
        endcase
endmodule
