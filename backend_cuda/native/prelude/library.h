// What kernels use of the C and C++ libraries and NVRTC lacks. Only what a kernel reaches is compiled.
#define KNL_INTEGERS \
    typedef signed char int8_t; typedef unsigned char uint8_t; \
    typedef short int16_t; typedef unsigned short uint16_t; \
    typedef int int32_t; typedef unsigned uint32_t; \
    typedef decltype(INT64_C(0)) int64_t; typedef decltype(UINT64_C(0)) uint64_t; \
    typedef decltype(INT64_C(0)) intptr_t; typedef decltype(UINT64_C(0)) uintptr_t;
KNL_INTEGERS
typedef unsigned short ushort;
typedef unsigned uint;
typedef unsigned long ulong;
typedef decltype(INT64_C(0)) ssize_t;
typedef unsigned long long CUtexObject, CUsurfObject;

namespace std {
KNL_INTEGERS
using ::size_t; using ::ptrdiff_t;
using ::abs; using ::fabs; using ::fmin; using ::fmax; using ::fmod; using ::fma; using ::copysign;
using ::floor; using ::ceil; using ::round; using ::lround; using ::trunc; using ::rint;
using ::sqrt; using ::cbrt; using ::hypot; using ::pow; using ::exp; using ::exp2; using ::expm1; using ::erf;
using ::log; using ::log2; using ::log10; using ::log1p;
using ::sin; using ::cos; using ::tan; using ::asin; using ::acos; using ::atan; using ::atan2;
using ::sinh; using ::cosh; using ::tanh; using ::isnan; using ::isinf; using ::isfinite; using ::signbit;
using ::printf; using ::memcpy; using ::memset;

template <class T> constexpr const T& min(const T& a, const T& b) { return b < a ? b : a; }
template <class T> constexpr const T& max(const T& a, const T& b) { return a < b ? b : a; }
template <class T> constexpr const T& clamp(const T& x, const T& low, const T& high)
{
    return x < low ? low : high < x ? high : x;
}

template <class T, T V> struct integral_constant {
    static constexpr T value = V;
    constexpr operator T() const { return V; }
};
template <bool V> using bool_constant = integral_constant<bool, V>;
using true_type = bool_constant<true>;
using false_type = bool_constant<false>;
template <class A, class B> struct is_same : false_type {};
template <class A> struct is_same<A, A> : true_type {};
template <class A, class B> constexpr bool is_same_v = is_same<A, B>::value;
template <bool, class T = void> struct enable_if {};
template <class T> struct enable_if<true, T> { using type = T; };
template <bool C, class T = void> using enable_if_t = typename enable_if<C, T>::type;
template <bool, class A, class B> struct conditional { using type = A; };
template <class A, class B> struct conditional<false, A, B> { using type = B; };
template <bool C, class A, class B> using conditional_t = typename conditional<C, A, B>::type;

template <class T> struct numeric_limits {
    static_assert(T(0.5) == 0, "std::numeric_limits is there for the built-in numbers only");
    static constexpr bool is_integer = true, is_signed = T(-1) < T(1);
    static constexpr T max() { return T(~0ULL >> (64 - 8 * sizeof(T) + is_signed)); }
    static constexpr T min() { return is_signed ? T(-max() - 1) : T(0); }
    static constexpr T lowest() { return min(); }
};
#define KNL_REAL_LIMITS(T, PREFIX) \
    template <> struct numeric_limits<T> { \
        static constexpr bool is_integer = false, is_signed = true; \
        static constexpr T max() { return PREFIX##_MAX; } \
        static constexpr T min() { return PREFIX##_MIN; } \
        static constexpr T lowest() { return -PREFIX##_MAX; } \
        static constexpr T epsilon() { return PREFIX##_EPSILON; } \
        static constexpr T infinity() { return INFINITY; } \
        static constexpr T quiet_NaN() { return NAN; } \
    };
KNL_REAL_LIMITS(float, FLT)
KNL_REAL_LIMITS(double, DBL)
}
