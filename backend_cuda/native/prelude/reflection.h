// Spells a kernel's parameter types as numbers in a symbol's name, which reflection.cpp reads: for each one its
// size, form, Type, lanes, and whether it points to const. Forms and Types are numbered as in the SDK.
template <unsigned...> struct KnlNumbers {};
template <unsigned... a, unsigned... b> KnlNumbers<a..., b...> operator+(KnlNumbers<a...>, KnlNumbers<b...>);

template <unsigned F, unsigned T, unsigned L, unsigned C = 0> struct KnlIs {
    static constexpr unsigned form = F, type = T, lanes = L, is_const = C;
};
template <class T, bool = __is_enum(T)> struct KnlType : KnlIs<2, 0, 1> {};
template <class T> struct KnlType<T, true> : KnlType<__underlying_type(T)> {};
template <class T> struct KnlInteger
    : KnlIs<0, (sizeof(T) == 8 ? 7 : sizeof(T) == 4 ? 5 : sizeof(T) == 2 ? 3 : 1) + (T(-1) > T(0)), 1> {};
template <> struct KnlType<float> : KnlIs<0, 9, 1> {};
template <> struct KnlType<double> : KnlIs<0, 10, 1> {};

#define KNL_INTEGER(T) template <> struct KnlType<T> : KnlInteger<T> {};
#define KNL_VECTOR(NAME, LANES) \
    template <> struct KnlType<::NAME##LANES> : KnlIs<1, KnlType<decltype(::NAME##LANES::x)>::type, LANES> {};
#define KNL_VECTORS(NAME) KNL_VECTOR(NAME, 1) KNL_VECTOR(NAME, 2) KNL_VECTOR(NAME, 3) KNL_VECTOR(NAME, 4)
KNL_INTEGER(bool) KNL_INTEGER(char) KNL_INTEGER(signed char) KNL_INTEGER(unsigned char)
KNL_INTEGER(short) KNL_INTEGER(unsigned short) KNL_INTEGER(int) KNL_INTEGER(unsigned)
KNL_INTEGER(long) KNL_INTEGER(unsigned long) KNL_INTEGER(long long) KNL_INTEGER(unsigned long long)
KNL_VECTORS(char) KNL_VECTORS(uchar) KNL_VECTORS(short) KNL_VECTORS(ushort) KNL_VECTORS(int) KNL_VECTORS(uint)
KNL_VECTORS(long) KNL_VECTORS(ulong) KNL_VECTORS(longlong) KNL_VECTORS(ulonglong)
KNL_VECTORS(float) KNL_VECTORS(double)
template <> struct KnlType<::dim3> : KnlType<::uint3> {};

template <class T, unsigned C> struct KnlPointer : KnlIs<3, KnlType<T>::type, KnlType<T>::lanes, C> {};
template <class T, unsigned C> struct KnlPointer<T*, C> : KnlIs<3, 0, 1, C> {};
template <class T, unsigned C> struct KnlPointer<volatile T, C> : KnlPointer<T, C> {};
template <class T> struct KnlElement { using Type = T; };
template <class T, decltype(sizeof(0)) N> struct KnlElement<T[N]> : KnlElement<T> {};
template <class T> struct KnlTo : KnlPointer<T, 0> {};
template <class T> struct KnlTo<const T> : KnlPointer<T, 1> {};
template <class T> struct KnlType<T*, false> : KnlTo<typename KnlElement<T>::Type> {};
template <class T> struct KnlType<T* __restrict__, false> : KnlType<T*> {};
template <class T> struct KnlType<T&, false> : KnlType<T*> {};

template <class T> constexpr unsigned knl_size = sizeof(T);
template <class T> constexpr unsigned knl_size<T&> = sizeof(T*);
template <class... P> auto knl_describe_parameters(void (*)(P...)) -> decltype((KnlNumbers<>{} + ... +
    KnlNumbers<knl_size<P>, KnlType<P>::form, KnlType<P>::type, KnlType<P>::lanes, KnlType<P>::is_const>{}));
template <class> __device__ char knl_signature;
