"""Print the package pins whose pull-ups are on: pull_ups.py ICEBOX_FOLDER CHIP.asc PACKAGE"""

import sys

if __name__ == "__main__":
    folder, asc, package = sys.argv[1:]
    sys.path.insert(0, folder)
    import icebox

    chip = icebox.iceconfig()
    chip.read_file(asc)
    controls = {entry[:3]: entry[3:] for entry in chip.ieren_db()}
    for ball, *place in chip.pinloc_db(package):
        if tuple(place) in controls:
            x, y, index = controls[tuple(place)]
            row, column = [(6, 2), (1, 3)][index]  # REN_0 or REN_1, which are active low.
            if chip.io_tiles[x, y][row][column] == "0":
                print(ball)
