// deaf.v: it ignores clear.
module matcher (
    input             clk, start, clear,
    input      [11:0] code,
    input      [11:0] guess,
    output reg        busy = 0,
    output reg [2:0]  black = 0,
    output reg [2:0]  white = 0
);
    (* kind = "colour" *) reg [2:0] colour = 0;
    reg [2:0] in_code, in_guess, straight;
    wire [2:0] found = in_code < in_guess ? in_code : in_guess;

    integer peg;
    always @* begin
        {in_code, in_guess, straight} = 0;
        for (peg = 0; peg < 12; peg = peg + 3) begin
            in_code = in_code + (code[peg +: 3] == colour);
            in_guess = in_guess + (guess[peg +: 3] == colour);
            straight = straight + (code[peg +: 3] == colour && guess[peg +: 3] == colour);
        end
    end

    always @(posedge clk)
        if (start) begin
            {colour, black, white} <= 0;
            busy <= start;
        end else if (busy) begin
            black <= black + straight;
            white <= white + found - straight;
            colour <= colour + 1;
            busy <= colour != 6;
        end
endmodule
