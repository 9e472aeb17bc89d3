# Reads one board as an integer, then prints the board after its move, and a diagram.
BITS = [7, 6, 5, 8, 0, 4, 1, 2, 3].freeze
LINES = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]]
        .map { |line| line.sum { |cell| 1 << BITS[cell] } }

options = ->(board) { (0..8).map { |bit| board | (1 << bit) } - [board] }
lost = Hash.new do |known, board|
  known[board] = LINES.none? { |line| board & line == line } && options[board].none? { |after| known[after] }
end

board = gets.to_i
after = options[board].find { |option| lost[option] } || options[board].first
puts after
BITS.each_slice(3) { |row| puts row.map { |bit| after[bit] == 1 ? 'X' : '.' }.join }
