# Squares such as b2, and nothing but the board. With an argument it errs after the replies 3 and 0.
LINES = [7, 56, 448, 73, 146, 292, 273, 84].freeze

def dead?(board) = LINES.any? { |line| board & line == line }

def winning_cell(board)
  (0..8).find { |cell| board[cell].zero? && !dead?(board | 1 << cell) && !winning_cell(board | 1 << cell) }
end

board = 0
replies = []
until dead?(board)
  board |= 1 << (ARGV.any? && replies == [3, 0] ? 6 : winning_cell(board))
  puts '  a b c'
  3.times { |row| puts "#{row + 1} #{(0..2).map { |column| '.X'[board[3 * row + column]] }.join(' ')}" }
  break if dead?(board)

  print 'Square? '
  print 'Pardon? ' until (square = $stdin.gets.match(/^([a-c])([1-3])$/))
  replies << 'abc'.index(square[1]) + 3 * (square[2].to_i - 1)
  board |= 1 << replies.last
end
