from amaranth_boards.ice40_hx8k_b_evn import ICE40HX8KBEVNPlatform

from mastermind_marker import boards

j2 = boards.header(ICE40HX8KBEVNPlatform, "j", 2, "J2")

BOARD = boards.Board(
    title="iCE40-HX8K breakout",
    platform=ICE40HX8KBEVNPlatform,
    programmers=boards.ICEPROG,
    wheels=boards.WheelsPanel(
        wheels=boards.ScannedWheels(commons=j2(9, 10, 11, 12), data=j2(13, 14, 17)),
        toggle=j2(18)[0],
        new_code=j2(19)[0],
        mark=j2(20)[0],
        display=boards.PmodDisplay(j2(25, 26, 27, 28, 29, 30, 33, 34)),
    ),
)
