! Ordinary numerical Fortran. It stops with the number of the first check that fails.
module tools
  use iso_fortran_env, only: dp => real64
  implicit none
  type point
    real(dp) :: x, y
  end type
contains
  subroutine check(number, holds)
    integer, intent(in) :: number
    logical, intent(in) :: holds
    if (.not. holds) stop number
  end subroutine

  elemental logical function near(a, b)
    real(dp), intent(in) :: a, b
    near = abs(a - b) <= 1d-13 * abs(b)
  end function

  subroutine double(n, x)
    integer, intent(in) :: n
    real(dp), intent(inout) :: x(n)
    x = 2 * x
  end subroutine

  function squares(x)
    real(dp), intent(in) :: x(:)
    real(dp) :: squares(size(x))
    squares = x**2
  end function

  subroutine arrays(n)
    integer, intent(in) :: n
    real(dp) :: x(n), a(n, n), b(n, n)
    integer :: i, k(n)
    k = [(i, i = 1, n)]
    x = k
    call check(1, sum(x) == 10 .and. dot_product(x, x) == 30 .and. product(x) == 24)
    call check(2, maxval(x) == 4 .and. minloc(x, 1) == 1 .and. count(x > 2) == 2)
    call check(3, all(squares(x) == [1, 4, 9, 16]) .and. near(norm2(x), sqrt(30d0)))
    a = spread(x, 2, n) + 10 * spread(x, 1, n)
    call check(4, a(2, 3) == 32 .and. a(4, 1) == 14)
    b = matmul(a, transpose(a))
    call check(5, b(1, 2) == 11 * 12 + 21 * 22 + 31 * 32 + 41 * 42)
    call double(n, a(2, :))
    call check(6, all(a(2, :) == [24, 44, 64, 84]) .and. a(3, 2) == 23)
    a(1, 2:) = a(1, :n - 1)
    call check(7, all(a(1, :) == [11, 11, 21, 31]))
    x = x(n:1:-1)
    k(2:) = k(:n - 1)
    call check(8, all(x == [4, 3, 2, 1]) .and. all(k == [1, 1, 2, 3]))
    where (x > 2) x = -x
    call check(9, all(cshift(x, 1) == [-3, 2, 1, -4]))
    b = a
    a(2:, ::2) = a(:n - 1, ::2)
    call check(10, all(a(2:, 3) == b(:n - 1, 3)) .and. all(a(:, 2) == b(:, 2)))
  end subroutine

  subroutine allocation(n)
    integer, intent(in) :: n
    real(dp), allocatable :: x(:), y(:), a(:, :)
    integer :: status
    allocate (x(0:n), source=1.5d0)
    call check(20, lbound(x, 1) == 0 .and. sum(x) == 7.5)
    x = x(1:2)
    call check(21, size(x) == 2 .and. lbound(x, 1) == 1 .and. sum(x) == 3)
    allocate (x(3), stat=status)
    call check(22, status /= 0)
    allocate (a(100000000 * n, 100000), stat=status)
    call check(23, status /= 0 .and. .not. allocated(a))
    call move_alloc(x, y)
    call check(24, .not. allocated(x) .and. size(y) == 2)
    x = [y, 2 * y]
    call check(25, all(x == [1.5, 1.5, 3.0, 3.0]))
    x = [x(::3), 7d0, (x(:status), status = 0, 2)]
    call check(27, size(x) == 6 .and. all(x == [1.5, 3.0, 7.0, 1.5, 1.5, 1.5]))
    deallocate (y, stat=status)
    call check(26, status == 0 .and. .not. allocated(y))
  end subroutine

  subroutine derived_types(n)
    integer, intent(in) :: n
    type(point), allocatable :: a(:), b(:)
    integer :: i, status
    allocate (a(n), stat=status)
    a = [(point(i, -i), i = 1, n)]
    b = a
    a(2:) = a(:n - 1)
    call check(40, status == 0 .and. all(a%x == [1, 1, 2, 3]) .and. sum(b%y) == -10)
    b = [b(::2), point(7, 8)]
    call move_alloc(b, a)
    call check(41, .not. allocated(b) .and. all(a%y == [-1, -3, 8]))
  end subroutine

  subroutine numbers(n)
    integer, intent(in) :: n
    real(dp) :: x
    complex(dp) :: z
    complex :: w
    x = n
    z = cmplx(1, n - 3, dp)
    w = z
    call check(30, sqrt(x) == 2 .and. near(log(exp(x)), x) .and. near(sin(x)**2 + cos(x)**2, 1d0))
    call check(31, x**n == 256 .and. x**(-n) == 1d0 / 256 .and. 3**n == 81 .and. x**0.5d0 == 2)
    call check(32, z**n == -4 .and. z**(-n) == -0.25 .and. w**int(n, 8) == -4 .and. w**n == -4)
    call check(33, z / conjg(z) == (0, 1) .and. near(abs(z), sqrt(2d0)))
    call check(34, near(aimag(log(exp(z))), 1d0) .and. near(real(sqrt(z * z)), 1d0))
    call check(35, mod(-x, 3d0) == -1 .and. modulo(-x, 3d0) == 2 .and. modulo(-n, 3) == 2)
    call check(36, exponent(x) == 3 .and. fraction(x) == 0.5 .and. scale(x, n) == 64)
    call check(37, spacing(x) == 4 * epsilon(x) .and. nearest(x, 1d0) == x + spacing(x))
    call check(38, isnan(sqrt(-x)) .and. nint(x / 3) == 1 .and. set_exponent(x, 1) == 1)
    call check(39, rrspacing(-x) == x / spacing(x))
  end subroutine
end module

program numerics
  use tools
  integer, volatile :: n = 4
  call arrays(n)
  call allocation(n)
  call derived_types(n)
  call numbers(n)
  stop 'all hold'
end program
